"""Draws the map of a land battle, layer by layer."""

import shapely

from bot.maps import colours
from bot.maps.canvas import SIZE, Canvas
from bot.maps.hidden_zones import label_hidden_zones
from bot.maps.labels import Label, bounding_box, draw_labels, draw_leader_lines
from bot.maps.land.ground import draw_fires, land_canvas, sections_at_risk
from bot.maps.land.key import (
    draw_icon_key,
    draw_unit_key,
    icon_key_height,
    lay_out_icon_key,
    unit_key_height,
)
from bot.maps.land.labels import LandLayout
from bot.maps.land.overlays import (
    area_in_reach,
    draw_fights,
    draw_impacts,
    draw_planned_move,
    draw_reaches,
    draw_trails,
    unit_ranges,
)
from bot.maps.land.quarters import draw_quarters
from bot.maps.land.spells import draw_recent_spells, draw_spells_in_play
from bot.maps.land.units import draw_lost_machine, draw_unit, wrecks
from bot.maps.margins import draw_margins
from bot.maps.viewport import WHOLE_TABLE, View, close_up
from bot.ui.reply import Scene
from rules.board.shapes import distance, footprint, placed_terrain
from rules.board.unit_positions import as_placed_on_map, land_unit_tags, placed_units
from rules.core.characters import host_of, units_on_land
from rules.core.units import Unit
from rules.core.words import capitalise
from rules.fire.spreading import fires

SELECTION_RIM = 1  # inches of gold round a selected unit, enough to see on a phone
NEAR_ENEMY = 18  # inches; a close-up includes the nearest enemy if it is this close


def paint_land_map(scene: Scene) -> tuple[Canvas, list[Label]]:
    """Draw a land battle, and return the canvas with the labels that were placed on it."""
    state, unit_tags = scene.state, land_unit_tags(scene.state)
    focus = as_placed_on_map(state, scene.focus) if isinstance(scene.focus, Unit) else None
    start = as_placed_on_map(state, scene.start) if isinstance(scene.start, Unit) else None
    view = _close_up_view(scene, focus, start) if focus else WHOLE_TABLE
    visible_area = view.shape
    units = [unit for unit in placed_units(state) if visible_area.intersects(footprint(unit))]
    shown = {unit.id for unit in units}
    units_in_key = [unit for unit in units_on_land(state) if host_of(state, unit).id in shown]
    terrain = [
        section for section in placed_terrain(state) if visible_area.intersects(footprint(section))
    ]

    icons = lay_out_icon_key(state, units_in_key, whole_table=not focus)
    below_icons = icon_key_height(icons)
    canvas = land_canvas(state, terrain, view, below_icons + unit_key_height(units_in_key))
    if not focus:
        draw_quarters(canvas, state)
    for wreck, pose in wrecks(state):
        draw_lost_machine(canvas, wreck, pose)
    rims = draw_reaches(canvas, state, focus) if focus else []
    draw_fires(canvas, state)
    if not focus:
        draw_trails(canvas, state)
    if start:
        draw_planned_move(canvas, start, scene.path)
    if focus:
        canvas.shape(footprint(host_of(state, focus)).buffer(0.45, 3), colours.GOLD, colours.INK)
    if isinstance(scene.selected, Unit) and as_placed_on_map(state, scene.selected):
        marked = footprint(host_of(state, scene.selected)).buffer(SELECTION_RIM, 6)
        canvas.shape(marked, colours.GOLD, colours.INK, 3)
    for unit in sorted(units, key=lambda unit: unit.position == "flying-high"):
        draw_unit(canvas, unit, [each for each in units_in_key if each.joined == unit.id])
    if not focus:
        draw_impacts(canvas, state)
        draw_recent_spells(canvas, state)
    draw_spells_in_play(canvas, state)
    draw_fights(canvas, state)
    draw_margins(canvas, state)
    draw_icon_key(canvas, icons)
    draw_unit_key(canvas, units_in_key, unit_tags, SIZE[1] + below_icons)

    at_risk = [section for section in (*fires(state), *sections_at_risk(state)) if section.pose]
    important = [bounding_box(section, view) for section in at_risk] + (
        [bounding_box(start, view)] if start else []
    )
    layout = LandLayout(view, units, unit_tags, important)
    for reach, rim in rims:
        layout.add_note(rim, capitalise(reach.words))
    if not focus:
        label_hidden_zones(layout, state)
    layout.name_terrain(terrain, at_risk)
    draw_leader_lines(canvas, layout.labels)
    draw_labels(canvas, layout.labels)
    return canvas, layout.labels


def _close_up_view(scene: Scene, focus: Unit, start: Unit | None) -> View:
    """Return a view of a unit and its ranges. For a move, empty ground in range is left out."""
    state = scene.state
    enemies = [unit for unit in placed_units(state) if unit.side != focus.side]
    subject = [footprint(host_of(state, focus)), *map(shapely.Point, scene.path)]
    subject += [footprint(start)] if start else []
    for reach in unit_ranges(state, focus):
        if reach.kind == "sight":
            continue
        zone = area_in_reach(focus, reach)
        if start and reach.kind != "charge":
            subject += [zone.intersection(footprint(enemy)) for enemy in enemies]
        else:
            subject.append(zone)
    nearest = min(enemies, key=lambda enemy: distance(focus, enemy), default=None)
    if nearest and distance(focus, nearest) <= NEAR_ENEMY:
        subject.append(footprint(nearest))
    return close_up(shapely.GeometryCollection(subject).envelope)
