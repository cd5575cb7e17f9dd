"""Draws the keys under a land map, which name its units and explain its icons."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from bot.maps import colours
from bot.maps.canvas import SIZE, Canvas, can_draw, shorten_to_fit, text_width
from bot.maps.icons import (
    draw_burst,
    draw_captured_standard,
    draw_chevrons,
    draw_cross,
    draw_sparkle,
    draw_white_flag,
)
from bot.maps.labels import SMALL_TEXT
from bot.maps.land.ground import draw_fire_warning, sections_at_risk
from bot.maps.land.marks import MARKS, own_marks
from bot.maps.land.overlays import (
    draw_fight_marker,
)
from bot.maps.land.quarters import draw_quarter_icon
from bot.maps.land.spells import draw_comet, draw_enchantment_icon, draw_wall_icon, spell_traces
from bot.maps.land.units import wrecks
from bot.maps.margins import FOOTER_Y
from bot.maps.terrain import SQUARE_POINTS
from bot.maps.viewport import LEFT, RIGHT
from rules.core.pieces import SIDES, Point
from rules.core.state import State
from rules.core.units import Unit
from rules.land.table_quarters import held_quarters

ROW_HEIGHT, MARGIN, COLUMNS = 36, 28, 2  # the columns are for each side
MOST_ROWS = 12  # a longer key would shrink the map, and the map's text has the names too
ICONS_LEFT, ICON_ROW_HEIGHT, ICON_RADIUS = LEFT + 150, 42, 14
# The first rows of icons fit in the bottom margin, between the compass and the scale.
ROWS_IN_MARGIN, SCALE_LEFT = 2, RIGHT - 220

DrawIcon = Callable[[Canvas, Point], None]


class KeyIcon(NamedTuple):
    """An icon in the key, with its words and its place."""

    words: str
    draw: DrawIcon
    x: float
    row: int


def unit_key_height(units: Sequence[Unit]) -> int:
    """Return the pixels that the key adds to the picture, or 0 if the key is left out."""
    rows = _key_rows(units)
    return rows * ROW_HEIGHT + 24 if 0 < rows <= MOST_ROWS else 0


def _key_rows(units: Sequence[Unit]) -> int:
    return max(math.ceil(sum(unit.side == side for unit in units) / COLUMNS) for side in SIDES)


def draw_unit_key(
    canvas: Canvas, units: Sequence[Unit], tags: Mapping[int, str], top: float
) -> None:
    """List each unit's tag and name under the map, with one half of the width for each side."""
    if not unit_key_height(units):
        return
    half, rows = SIZE[0] / 2 - MARGIN, _key_rows(units)
    for order, side in enumerate(SIDES):
        left, colour = MARGIN + order * (half + 8), colours.OF_SIDE[side]
        army = [unit for unit in units if unit.side == side]
        canvas.line([(left, top + 2), (left + half - 16, top + 2)], colour, 2)
        indent = max((text_width(tags[unit.id], SMALL_TEXT) for unit in army), default=0) + 8
        for place, unit in enumerate(army):
            column, row = divmod(place, rows)
            x, y = left + column * half / COLUMNS, top + 10 + (row + 0.5) * ROW_HEIGHT
            canvas.text((x, y), tags[unit.id], SMALL_TEXT, colour, anchor="lm")
            host = f" in {tags[unit.joined]}" if unit.joined and not unit.pose else ""
            room = half / COLUMNS - indent - 12 - text_width(host, SMALL_TEXT, "Medium")
            name = unit.name if can_draw(unit.name) else "Unit"
            words = shorten_to_fit(name, SMALL_TEXT, room, "Medium") + host
            canvas.text((x + indent, y), words, SMALL_TEXT, face="Medium", anchor="lm")


def lay_out_icon_key(state: State, units: Sequence[Unit], whole_table: bool) -> list[KeyIcon]:
    """Return each icon that this map uses, arranged in rows."""
    placed: list[KeyIcon] = []
    x, row = float(ICONS_LEFT), 0
    for words, draw in _icons_used(state, units, whole_table).items():
        width = 26 + text_width(words, SMALL_TEXT, "Medium")
        if x + width > (SCALE_LEFT if row < ROWS_IN_MARGIN else RIGHT):
            x, row = ICONS_LEFT, row + 1
        placed.append(KeyIcon(words, draw, x, row))
        x += width + 38
    return placed


def _icons_used(state: State, units: Sequence[Unit], whole_table: bool) -> dict[str, DrawIcon]:
    marks = {mark for unit in units for mark in own_marks(unit)}
    icons: dict[str, tuple[DrawIcon, object]] = {
        **{rule: (_key_sized(mark.draw), rule in marks) for rule, mark in MARKS.items()},
        "captured standard": (
            _key_sized(draw_captured_standard),
            any(unit.captured_standards for unit in units),
        ),
        "machine lost": (
            _key_sized(draw_cross),
            any(unit.machine_lost for unit in units) or wrecks(state),
        ),
        "fighting": (draw_fight_marker, any(unit.contacts for unit in units)),
        "fleeing": (draw_white_flag, any(unit.fleeing for unit in units)),
        "flying high": (draw_chevrons, any(unit.position == "flying-high" for unit in units)),
        "hit": (draw_burst, whole_table and any(trace.kind == "hit" for trace in state.traces)),
        "spell": (draw_sparkle, whole_table and spell_traces(state)),
        "enchanted": (draw_enchantment_icon, any(unit.enchantments for unit in units)),
        "comet": (_key_sized(draw_comet), any(one.markers for one in state.spells_in_play)),
        "wall of fire": (draw_wall_icon, any(one.line for one in state.spells_in_play)),
        "may catch fire": (_draw_warning_icon, sections_at_risk(state)),
        "quarter held": (draw_quarter_icon, whole_table and held_quarters(state)),
    }
    return {words: draw for words, (draw, in_use) in icons.items() if in_use}


def _key_sized(draw: Callable[[Canvas, Point, float], None]) -> DrawIcon:
    return lambda canvas, at: draw(canvas, at, ICON_RADIUS)


def icon_key_height(icons: Sequence[KeyIcon]) -> int:
    """Return the pixels that are added to the picture by icons that do not fit in its margin."""
    return max(0, icons[-1].row + 1 - ROWS_IN_MARGIN) * ICON_ROW_HEIGHT if icons else 0


def draw_icon_key(canvas: Canvas, icons: Sequence[KeyIcon]) -> None:
    for icon in icons:
        y = FOOTER_Y + ((icon.row - 0.5) * ICON_ROW_HEIGHT if icons[-1].row else 0)
        icon.draw(canvas, (icon.x, y))
        canvas.text((icon.x + 26, y), icon.words, SMALL_TEXT, face="Medium", anchor="lm")


def _draw_warning_icon(canvas: Canvas, at: Point) -> None:
    draw_fire_warning(
        canvas,
        [(at[0] + 13 * dx, at[1] + 11 * dy) for dx, dy in (*SQUARE_POINTS, SQUARE_POINTS[0])],
    )
