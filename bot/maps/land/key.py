"""Draws the keys under a land map, which name its units and explain its icons."""

import math
from collections.abc import Callable, Mapping, Sequence

from bot.maps import colours
from bot.maps.canvas import SIZE, Canvas, can_draw, shorten_to_fit, text_width
from bot.maps.icons import draw_burst, draw_character_badge, draw_chevrons, draw_white_flag
from bot.maps.labels import SMALL_TEXT
from bot.maps.land.ground import draw_fire_warning, sections_at_risk
from bot.maps.land.overlays import (
    draw_fight_marker,
)
from bot.maps.margins import FOOTER_Y
from bot.maps.terrain import SQUARE_POINTS
from bot.maps.viewport import LEFT
from rules.core.pieces import SIDES, Point
from rules.core.state import State
from rules.core.units import Unit

ROW_HEIGHT, MARGIN, COLUMNS = 36, 28, 2  # the columns are for each side
MOST_ROWS = 12  # a longer key would shrink the map, and the map's text has the names too
ICONS_LEFT, ICON_COLUMN_WIDTH = LEFT + 150, 216


def unit_key_height(units: Sequence[Unit]) -> int:
    """Return the pixels that the key adds to the picture, or 0 if the key is left out."""
    rows = _key_rows(units)
    return rows * ROW_HEIGHT + 24 if 0 < rows <= MOST_ROWS else 0


def _key_rows(units: Sequence[Unit]) -> int:
    return max(math.ceil(sum(unit.side == side for unit in units) / COLUMNS) for side in SIDES)


def draw_unit_key(canvas: Canvas, units: Sequence[Unit], tags: Mapping[int, str]) -> None:
    """List each unit's tag and name under the map, with one half of the width for each side."""
    if not unit_key_height(units):
        return
    half, rows = SIZE[0] / 2 - MARGIN, _key_rows(units)
    for order, side in enumerate(SIDES):
        left, colour = MARGIN + order * (half + 8), colours.OF_SIDE[side]
        army = [unit for unit in units if unit.side == side]
        canvas.line([(left, SIZE[1] + 2), (left + half - 16, SIZE[1] + 2)], colour, 2)
        indent = max((text_width(tags[unit.id], SMALL_TEXT) for unit in army), default=0) + 8
        for place, unit in enumerate(army):
            column, row = divmod(place, rows)
            x, y = left + column * half / COLUMNS, SIZE[1] + 10 + (row + 0.5) * ROW_HEIGHT
            canvas.text((x, y), tags[unit.id], SMALL_TEXT, colour, anchor="lm")
            host = f" in {tags[unit.joined]}" if unit.joined and not unit.pose else ""
            room = half / COLUMNS - indent - 12 - text_width(host, SMALL_TEXT, "Medium")
            name = unit.name if can_draw(unit.name) else "Unit"
            words = shorten_to_fit(name, SMALL_TEXT, room, "Medium") + host
            canvas.text((x + indent, y), words, SMALL_TEXT, face="Medium", anchor="lm")


def draw_icon_key(canvas: Canvas, state: State, units: Sequence[Unit], shots_shown: bool) -> None:
    """Explain, in the bottom margin, each icon that this map uses."""
    icons: dict[str, tuple[Callable[[Canvas, Point], None], bool]] = {
        "character": (
            draw_character_badge,
            any(unit.joined or "character" in unit.traits for unit in units),
        ),
        "fighting": (draw_fight_marker, any(unit.contacts for unit in units)),
        "fleeing": (draw_white_flag, any(unit.fleeing for unit in units)),
        "flying high": (draw_chevrons, any(unit.position == "flying-high" for unit in units)),
        "hit": (draw_burst, shots_shown and any(trace.kind == "hit" for trace in state.traces)),
        "may catch fire": (_draw_warning_icon, bool(sections_at_risk(state))),
    }
    used = [(words, draw) for words, (draw, in_use) in icons.items() if in_use]
    for place, (words, draw) in enumerate(used):
        column, row = divmod(place, 2)
        x, y = (
            ICONS_LEFT + column * ICON_COLUMN_WIDTH,
            FOOTER_Y + (42 * row - 21 if len(used) > 1 else 0),
        )
        draw(canvas, (x, y))
        canvas.text((x + 26, y), words, SMALL_TEXT, face="Medium", anchor="lm")


def _draw_warning_icon(canvas: Canvas, at: Point) -> None:
    draw_fire_warning(
        canvas,
        [(at[0] + 13 * dx, at[1] + 11 * dy) for dx, dy in (*SQUARE_POINTS, SQUARE_POINTS[0])],
    )
