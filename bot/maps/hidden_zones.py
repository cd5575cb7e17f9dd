"""Marks the zone of each side whose deployment is hidden from the map's reader."""

from collections.abc import Iterator
from typing import NamedTuple

from shapely import Polygon

from bot.maps import colours
from bot.maps.canvas import Box, Canvas, text_width
from bot.maps.labels import LabelLayout, Size, beside, middle, on_top_of
from bot.maps.viewport import pixel
from rules.board.free_space import deployment_zone_of
from rules.core.pieces import SIDES, Side
from rules.core.state import State
from rules.sea.fleets.deployment import sea_deployment_zone

TEXT_SIZE, LINE_HEIGHT, PADDING = 30, 34, 10  # pixels
GAPS = (20, 60, 120)  # pixels from a zone's middle to its label, if the middle is taken


def unseen_sides(state: State) -> list[Side]:
    """Return the sides whose deployment is secret, and of which this view shows nothing."""
    hidden = filter(state.hides_places, SIDES)
    return [side for side in hidden if not any(piece.pose for piece in state.pieces_of(side))]


def _zone_of(state: State, side: Side) -> Polygon:
    return (deployment_zone_of if state.has_land_map else sea_deployment_zone)(state, side)


def hidden_zone_sentences(state: State) -> Iterator[str]:
    """Yield a sentence for each unseen side, which gives the corners of its zone."""
    for side in unseen_sides(state):
        corners = "{:g}, {:g} to {:g}, {:g}".format(*_zone_of(state, side).bounds)
        yield f"{side}'s deployment is hidden until the battle begins. Its zone is {corners}."


class HiddenCard(NamedTuple):
    """The label on an unseen side's zone. It has two lines, to fit a narrow zone at sea."""

    side: Side

    @property
    def lines(self) -> tuple[str, str]:
        return f"{self.side} deploys", "in secret"

    @property
    def size(self) -> Size:
        width = max(text_width(line, TEXT_SIZE) for line in self.lines)
        return width + 2 * PADDING, 2 * LINE_HEIGHT + PADDING

    def draw(self, canvas: Canvas, box: Box) -> None:
        (x, y), colour = middle(box), colours.OF_SIDE[self.side]
        canvas.box(box, colours.PAPER, colour, 6)
        for line, down in zip(self.lines, (-LINE_HEIGHT / 2, LINE_HEIGHT / 2), strict=True):
            canvas.text((x, y + down), line, TEXT_SIZE, colour)


def label_hidden_zones(layout: LabelLayout, state: State) -> None:
    """Label each unseen side's zone, on a map of the whole table."""
    for side in unseen_sides(state):
        centre, card = _zone_of(state, side).centroid, HiddenCard(side)
        x, y = pixel((centre.x, centre.y))
        layout.place([on_top_of((x, y, x, y), card), beside((x, y, x, y), card, GAPS)])
