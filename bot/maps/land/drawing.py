"""A battlefield, layer by layer."""

from collections import Counter

import shapely

from bot.maps import colours
from bot.maps.canvas import Canvas
from bot.maps.labels import bounds
from bot.maps.labels_labels import Label
from bot.maps.land.drawing_key import draw_names, draw_signs, key_height
from bot.maps.land.ground import country
from bot.maps.land.ground_fires import draw_fires, threatened
from bot.maps.land.labels import Tags
from bot.maps.land.overlays import draw_fights, draw_impacts, draw_plan, draw_trails
from bot.maps.land.overlays_reaches import draw_reaches, reaches, within
from bot.maps.land.units import draw_unit
from bot.maps.margins import draw_frame
from bot.maps.viewport import WHOLE, View, close_up
from bot.ui.reply_scene import Scene
from rules.board.shapes import distance, footprint, placed_terrain
from rules.board.unit_positions import on_field, placed_units, tags
from rules.core.characters import ashore, host_of
from rules.core.units import Unit
from rules.core.words import capital
from rules.fire.spreading import fires

NEAR_ENEMY = 18  # inches; a close-up takes in the nearest, if it is no further off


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
