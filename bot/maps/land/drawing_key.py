"""Under the map: what its signs mean, and whose each tag is."""

import math
from collections.abc import Callable, Mapping, Sequence

from bot.maps import colours
from bot.maps.canvas import SIZE, Canvas, can_draw, shortened, text_width
from bot.maps.icons import draw_burst, draw_chevrons, draw_hero, draw_white_flag
from bot.maps.labels_labels import NOTE
from bot.maps.land.ground_fires import draw_warning, threatened
from bot.maps.land.overlays import draw_clash
from bot.maps.margins import FOOT
from bot.maps.terrain_plots import BOX
from bot.maps.viewport import LEFT
from rules.core.pieces import SIDES, Point
from rules.core.state import State
from rules.core.units import Unit

ROW, MARGIN, COLUMNS = 36, 28, 2  # columns a side
MOST_ROWS = 12  # a longer key would shrink the map, and the map's text has the names too
SIGNS_LEFT, SIGN_WIDTH = LEFT + 150, 216


def key_height(units: Sequence[Unit]) -> int:
    rows = _rows(units)
    return rows * ROW + 24 if 0 < rows <= MOST_ROWS else 0


def _rows(units: Sequence[Unit]) -> int:
    return max(math.ceil(sum(u.side == side for u in units) / COLUMNS) for side in SIDES)


def draw_names(canvas: Canvas, units: Sequence[Unit], tags: Mapping[int, str]) -> None:
    if not key_height(units):
        return
    half, rows = SIZE[0] / 2 - MARGIN, _rows(units)
    for order, side in enumerate(SIDES):
        left, colour = MARGIN + order * (half + 8), colours.OF_SIDE[side]
        army = [unit for unit in units if unit.side == side]
        canvas.line([(left, SIZE[1] + 2), (left + half - 16, SIZE[1] + 2)], colour, 2)
        indent = max((text_width(tags[unit.id], NOTE) for unit in army), default=0) + 8
        for place, unit in enumerate(army):
            column, row = divmod(place, rows)
            x, y = left + column * half / COLUMNS, SIZE[1] + 10 + (row + 0.5) * ROW
            canvas.text((x, y), tags[unit.id], NOTE, colour, anchor="lm")
            host = f" in {tags[unit.joined]}" if unit.joined and not unit.pose else ""
            room = half / COLUMNS - indent - 12 - text_width(host, NOTE, "Medium")
            name = unit.name if can_draw(unit.name) else "Unit"
            words = shortened(name, NOTE, room, "Medium") + host
            canvas.text((x + indent, y), words, NOTE, face="Medium", anchor="lm")


def draw_signs(canvas: Canvas, state: State, units: Sequence[Unit], traced: bool) -> None:
    """Explain only those that are in use."""
    signs: dict[str, tuple[Callable[[Canvas, Point], None], bool]] = {
        "character": (draw_hero, any(u.joined or "character" in u.traits for u in units)),
        "fighting": (draw_clash, any(unit.contacts for unit in units)),
        "fleeing": (draw_white_flag, any(unit.fleeing for unit in units)),
        "flying high": (draw_chevrons, any(unit.position == "flying-high" for unit in units)),
        "hit": (draw_burst, traced and any(trace.kind == "hit" for trace in state.traces)),
        "may catch fire": (_warning, bool(threatened(state))),
    }
    used = [(words, draw) for words, (draw, in_use) in signs.items() if in_use]
    for place, (words, draw) in enumerate(used):
        column, row = divmod(place, 2)
        x, y = SIGNS_LEFT + column * SIGN_WIDTH, FOOT + (42 * row - 21 if used[1:] else 0)
        draw(canvas, (x, y))
        canvas.text((x + 26, y), words, NOTE, face="Medium", anchor="lm")


def _warning(canvas: Canvas, at: Point) -> None:
    draw_warning(canvas, [(at[0] + 13 * dx, at[1] + 11 * dy) for dx, dy in (*BOX, BOX[0])])
