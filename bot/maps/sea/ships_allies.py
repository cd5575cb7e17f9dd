"""Telling allies' ships apart: a lettered badge for each owner, and a key to them."""

import itertools
import math
import string
from collections.abc import Mapping
from dataclasses import dataclass

from bot.maps import colours
from bot.maps.canvas import SIZE, Canvas, can_draw, shortened
from bot.maps.viewport import LEFT, RIGHT
from rules.core.pieces import SIDES, Point, Side
from rules.core.state import State

BADGE = 36
KEY_COLUMNS, KEY_ROW, KEY_TEXT = 4, 50, 31


@dataclass(frozen=True)
class Ally:
    name: str
    side: Side
    letter: str
    colour: colours.Colour


def allies_of(state: State) -> dict[str, Ally]:
    """By their ids, those who own ships on a side where someone else does too."""
    allies: dict[str, Ally] = {}
    inks = itertools.cycle(colours.OF_ALLIES)
    for side in SIDES:
        fleets = {
            player: tags
            for player in state.players(side)
            if (tags := [p.tag for p in state.platforms.values() if p.owner == player.id])
        }
        for player, tags in fleets.items() if len(fleets) > 1 else ():
            letter = _letter(player.name, {ally.letter for ally in allies.values()})
            name = player.name if can_draw(player.name) else ", ".join(tags)
            allies[player.id] = Ally(name, side, letter, next(inks))
    return allies


def _letter(name: str, used: set[str]) -> str:
    """A name's initial, or else a later letter that cannot be taken for a side's."""
    spelling = name.upper() + string.ascii_uppercase
    letters = (spelling[0], *(each for each in spelling[1:] if each not in "RB"))
    return next(each for each in letters if each.isalnum() and can_draw(each) and each not in used)


def draw_badge(canvas: Canvas, ally: Ally, centre: Point) -> None:
    (x, y), half = centre, BADGE / 2
    radius = 0 if ally.side == "Red" else half - 4
    canvas.box((x - half, y - half, x + half, y + half), ally.colour, colours.INK, radius)
    dark = sum(ally.colour) < 400
    canvas.text(centre, ally.letter, 30, colours.WHITE if dark else colours.INK)


def key_height(allies: Mapping[str, Ally]) -> int:
    return KEY_ROW * math.ceil(len(allies) / KEY_COLUMNS)


def draw_key(canvas: Canvas, allies: Mapping[str, Ally]) -> None:
    """Name each badge, in a strip under the bottom margin."""
    cell = (RIGHT - LEFT) / KEY_COLUMNS
    for place, ally in enumerate(allies.values()):
        row, column = divmod(place, KEY_COLUMNS)
        x, y = LEFT + column * cell, SIZE[1] + (row + 0.45) * KEY_ROW
        draw_badge(canvas, ally, (x + BADGE / 2, y))
        name = shortened(ally.name, KEY_TEXT, cell - BADGE - 24)
        canvas.text((x + BADGE + 10, y), name, KEY_TEXT, colours.OF_SIDE[ally.side], anchor="lm")
