"""What the labels at sea and on land share."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.maps import colours
from bot.maps.canvas import Box, Canvas, can_draw
from bot.maps.labels import middle
from rules.core.pieces import Platform, Section
from rules.core.units import Unit
from rules.core.words import capital

# A phone shows the picture at a third of its size, where this is still nine pixels.
NOTE = 27


@dataclass(frozen=True)
class Label:
    piece: Platform | Section | Unit | None
    box: Box
    colour: colours.Colour
    draw: Callable[[Canvas, Box], None]


def terrain_name(section: Section) -> str:
    """A section's name, or else its kind, in letters that the font has."""
    name = next(filter(can_draw, (section.piece, capital(section.kind), "Terrain")))
    return f"{name} {section.number}" if section.number else name


def draw_italics(text: str, colour: colours.Colour, canvas: Canvas, box: Box) -> None:
    canvas.text(middle(box), text, NOTE, colour, "MediumItalic")
