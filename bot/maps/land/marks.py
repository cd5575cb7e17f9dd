"""The marks that a land map puts on units: characters, command models and captured standards."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bot.maps import colours
from bot.maps.canvas import Canvas
from bot.maps.icons import (
    draw_battle_standard,
    draw_captured_standard,
    draw_champion,
    draw_character_badge,
    draw_crown_badge,
    draw_musician,
    draw_standard,
    draw_wizard_badge,
)
from rules.board.geometry import offset
from rules.board.shapes import pose_of
from rules.core.pieces import Point, enemy_of
from rules.core.units import Unit
from rules.magic.wizards import level_of
from rules.units.traits_and_weapons import FULL_COMMAND


class Mark(NamedTuple):
    """How a rule is shown on a unit."""

    draw: Callable[[Canvas, Point, float], None]  # takes its middle and its radius, in pixels
    radius: float  # in inches


# By rule, and most important first.
MARKS = {
    "general": Mark(draw_crown_badge, 0.8),
    "battle standard": Mark(draw_battle_standard, 0.8),
    "wizard": Mark(draw_wizard_badge, 0.8),
    "character": Mark(draw_character_badge, 0.8),
    "standard": Mark(draw_standard, 0.6),
    "musician": Mark(draw_musician, 0.46),
    "champion": Mark(draw_champion, 0.46),
}
TIGHTEST = 0.6  # the share of their width that crowded marks keep, before any is left out
RIM, CAPTURED_RADIUS, MOST_CAPTURED = 0.25, 0.9, 3


def own_marks(unit: Unit) -> list[str]:
    """Return a character's marks or a unit's command models, without any that it has lost."""
    rules = {*unit.rules, *(["wizard"] if level_of(unit) else [])}
    marks = [rule for rule in MARKS if rule in rules]
    badges = [rule for rule in marks if rule not in FULL_COMMAND]
    if unit.joined or (badges and unit.models == 1):
        return badges[:1] + [rule for rule in badges[1:] if rule == "wizard"] or ["character"]
    return [rule for rule in marks if rule != "character"]


def mark_words(unit: Unit) -> list[str]:
    """Return what a unit's marks say about its command, for the map's text."""
    return [mark for mark in own_marks(unit) if mark != "character"]


def draw_marks(canvas: Canvas, unit: Unit, characters: Sequence[Unit]) -> None:
    """Draw a unit's characters and command along its front, and captured standards at its rear."""
    view, pose, (length, width) = canvas.view, pose_of(unit), unit.extent
    for place, _ in enumerate(unit.captured_standards[:MOST_CAPTURED]):
        at = offset(pose, -length / 2, width / 2 - place * CAPTURED_RADIUS)
        colour = colours.OF_SIDE[enemy_of(unit.side)]
        draw_captured_standard(canvas, view.pixel(at), CAPTURED_RADIUS * view.inch, colour)
    names = [name for member in (unit, *characters) for name in own_marks(member)]
    marks = [mark for rule, mark in MARKS.items() for name in names if name == rule]
    # A smaller badge leaves a lone monster or chariot in view.
    scale = view.inch * (0.75 if unit.models == 1 and width > 1.5 else 1)
    if marks and unit.models == 1:  # a badge can hide the whole model, so a rim shows its side
        rim = (marks[0].radius + RIM) * scale
        canvas.disc(view.pixel(pose.centre), rim, colours.OF_SIDE[unit.side])
    for mark, right in reversed(list(_spread(marks, width))):
        ahead = 0 if unit.models == 1 else max(0, length / 2 - mark.radius)
        mark.draw(canvas, view.pixel(offset(pose, ahead, right)), mark.radius * scale)


def _spread(marks: Sequence[Mark], width: float) -> Iterator[tuple[Mark, float]]:
    """Yield the marks that fit across a front, each with its inches to the right of the middle."""
    while len(marks) > 1 and sum(2 * mark.radius for mark in marks) * TIGHTEST > width:
        marks = marks[:-1]
    total = sum(2 * mark.radius for mark in marks)
    left = -total / 2
    for mark in marks:
        yield mark, (left + mark.radius) * min(1, width / total)
        left += 2 * mark.radius
