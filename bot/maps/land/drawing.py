"""A battlefield, layer by layer."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import shapely

from bot.maps import colours
from bot.maps.canvas import SIZE, Canvas, can_draw, shortened, text_width
from bot.maps.icons import draw_burst, draw_chevrons, draw_hero, draw_white_flag
from bot.maps.labels import NOTE, Label, bounds
from bot.maps.land.ground import country, draw_fires, draw_warning, threatened
from bot.maps.land.labels import Tags
from bot.maps.land.overlays import (
    draw_clash,
    draw_fights,
    draw_impacts,
    draw_plan,
    draw_reaches,
    draw_trails,
    reaches,
    within,
)
from bot.maps.land.units import draw_unit
from bot.maps.margins import FOOT, draw_frame
from bot.maps.terrain import BOX
from bot.maps.viewport import LEFT, WHOLE, View, close_up
from bot.ui.reply import Scene
from rules.board.shapes import distance, footprint, placed_terrain
from rules.board.unit_positions import on_field, placed_units, tags
from rules.core.characters import ashore, host_of
from rules.core.pieces import SIDES, Point
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capital
from rules.fire.spreading import fires

ROW, MARGIN, COLUMNS = 36, 28, 2  # columns a side
MOST_ROWS = 12  # a longer key would shrink the map, and the map's text has the names too
SIGNS_LEFT, SIGN_WIDTH = LEFT + 150, 216
NEAR_ENEMY = 18  # inches; a close-up takes in the nearest, if it is no further off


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


def paint_field(scene: Scene) -> tuple[Canvas, list[Label]]:
    state, names = scene.state, tags(scene.state)
    focus = on_field(state, scene.focus) if isinstance(scene.focus, Unit) else None
    start = on_field(state, scene.start) if isinstance(scene.start, Unit) else None
    view = _view(scene, focus, start) if focus else WHOLE
    seen = view.shape
    units = [unit for unit in placed_units(state) if seen.intersects(footprint(unit))]
    shown = {unit.id for unit in units}
    listed = [unit for unit in ashore(state) if host_of(state, unit).id in shown]
    characters = Counter(unit.joined for unit in listed)
    terrain = [each for each in placed_terrain(state) if seen.intersects(footprint(each))]

    canvas = country(state, terrain, view, key_height(listed))
    rims = draw_reaches(canvas, state, focus) if focus else []
    draw_fires(canvas, state)
    if not focus:
        draw_trails(canvas, state)
    if start:
        draw_plan(canvas, start, scene.path)
    if focus:
        canvas.shape(footprint(host_of(state, focus)).buffer(0.45, 3), colours.GOLD, colours.INK)
    for unit in sorted(units, key=lambda unit: unit.position == "flying-high"):
        draw_unit(canvas, unit, characters[unit.id])
    if not focus:
        draw_impacts(canvas, state)
    draw_fights(canvas, state)
    draw_frame(canvas, state)
    draw_signs(canvas, state, listed, traced=not focus)
    draw_names(canvas, listed, names)

    urgent = [each for each in (*fires(state), *threatened(state)) if each.pose]
    spared = [bounds(each, view) for each in urgent] + ([bounds(start, view)] if start else [])
    labels = Tags(view, units, names, spared)
    for reach, rim in rims:
        labels.note(rim, capital(reach.words), colours.INK)
    labels.name(terrain, urgent)
    labels.draw(canvas)
    return canvas, labels.placed


def _view(scene: Scene, focus: Unit, start: Unit | None) -> View:
    """A close-up of a unit and what it can reach. For a move, empty ground in range is left out."""
    state = scene.state
    enemies = [unit for unit in placed_units(state) if unit.side != focus.side]
    subject = [footprint(host_of(state, focus)), *map(shapely.Point, scene.path)]
    subject += [footprint(start)] if start else []
    for reach in (each for each in reaches(state, focus) if each.kind != "sight"):
        zone = within(focus, reach.distance)
        if start and reach.kind != "charge":
            subject += [zone.intersection(footprint(enemy)) for enemy in enemies]
        else:
            subject.append(zone)
    nearest = min(enemies, key=lambda enemy: distance(focus, enemy), default=None)
    if nearest and distance(focus, nearest) <= NEAR_ENEMY:
        subject.append(footprint(nearest))
    return close_up(shapely.GeometryCollection(subject).envelope)
