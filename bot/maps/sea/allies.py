"""Gives each allied player a lettered badge for their ships, and draws a key to the badges."""

import itertools
import math
import string
from collections.abc import Mapping
from dataclasses import dataclass

from bot.maps import colours
from bot.maps.canvas import SIZE, Canvas, can_draw, shorten_to_fit
from bot.maps.viewport import LEFT, RIGHT
from rules.core.pieces import SIDES, Point, Side
from rules.core.state import State

BADGE_SIZE = 36
KEY_COLUMNS, KEY_ROW_HEIGHT, KEY_TEXT = 4, 50, 31


@dataclass(frozen=True)
class Ally:
    """A player who shares a side, with the letter and colour of their badge."""

    name: str
    side: Side
    letter: str
    colour: colours.Colour


def allies_of(state: State) -> dict[str, Ally]:
    """Return, by player id, those who own ships on a side where someone else does too."""
    allies: dict[str, Ally] = {}
    badge_colours = itertools.cycle(colours.OF_ALLIES)
    for side in SIDES:
        fleets = {
            player: tags
            for player in state.players(side)
            if (tags := [ship.tag for ship in state.platforms.values() if ship.owner == player.id])
        }
        if len(fleets) < 2:
            continue
        for player, tags in fleets.items():
            letter = _choose_letter(player.name, {ally.letter for ally in allies.values()})
            name = player.name if can_draw(player.name) else ", ".join(tags)
            allies[player.id] = Ally(name, side, letter, next(badge_colours))
    return allies


def _choose_letter(name: str, used: set[str]) -> str:
    """Return a name's initial, or else a later letter other than R or B, which mean the sides."""
    spelling = name.upper() + string.ascii_uppercase
    letters = (spelling[0], *(letter for letter in spelling[1:] if letter not in "RB"))
    return next(
        letter for letter in letters if letter.isalnum() and can_draw(letter) and letter not in used
    )


def draw_badge(canvas: Canvas, ally: Ally, centre: Point) -> None:
    (x, y), half = centre, BADGE_SIZE / 2
    radius = 0 if ally.side == "Red" else half - 4
    canvas.box((x - half, y - half, x + half, y + half), ally.colour, colours.INK, radius)
    dark = sum(ally.colour) < 400
    canvas.text(centre, ally.letter, 30, colours.WHITE if dark else colours.INK)


def allies_key_height(allies: Mapping[str, Ally]) -> int:
    """Return the pixels that the key adds to the height of the picture."""
    return KEY_ROW_HEIGHT * math.ceil(len(allies) / KEY_COLUMNS)


def draw_allies_key(canvas: Canvas, allies: Mapping[str, Ally]) -> None:
    """Name each badge, in a strip under the bottom margin."""
    cell = (RIGHT - LEFT) / KEY_COLUMNS
    for place, ally in enumerate(allies.values()):
        row, column = divmod(place, KEY_COLUMNS)
        x, y = LEFT + column * cell, SIZE[1] + (row + 0.45) * KEY_ROW_HEIGHT
        draw_badge(canvas, ally, (x + BADGE_SIZE / 2, y))
        name = shorten_to_fit(ally.name, KEY_TEXT, cell - BADGE_SIZE - 24)
        canvas.text(
            (x + BADGE_SIZE + 10, y), name, KEY_TEXT, colours.OF_SIDE[ally.side], anchor="lm"
        )
