"""Draws a land map's recent moves and shots, its fights, a unit's ranges and a planned move."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from bot.maps import colours
from bot.maps.canvas import Canvas
from bot.maps.icons import draw_burst, draw_swords
from bot.maps.land.spells import draw_spell_line
from bot.maps.terrain import SQUARE_POINTS
from rules.board.geometry import bearing_to, step
from rules.board.shapes import TABLE, footprint, pose_of
from rules.board.sight import front_arc, sees_all_round, shoots_all_round
from rules.board.unit_positions import placed_units
from rules.combat.contact import engaged_with
from rules.core.pieces import Point
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.data.core import Missile
from rules.land.charges import longest_charge
from rules.units.shooting_weapons import weapon_of
from rules.weather.shooting import permission_to_shoot
from rules.weather.tables import current_weather

SHOT_MARK_GAP = 1  # inches before its end that a shot is marked, so as not to hide a lone model
ReachKind = Literal["charge", "short range", "long range", "range", "least range", "sight"]
CHARGE_FILL = (255, 190, 40, 84)
RANGE_FILL = (*colours.WHITE, 52)


def draw_trails(canvas: Canvas, state: State) -> None:
    """Draw the lines of recent moves and shots. These go under the units."""
    for trace in state.traces:
        colour, points = colours.OF_SIDE[trace.side], canvas.view.pixels(trace.points)
        if trace.kind in ("track", "flight"):
            canvas.line(points, (*colours.WHITE, 130), 7)
            canvas.dashes(points, colour, 3, 8 if trace.kind == "track" else 3)
            canvas.disc(points[0], 5, colours.WHITE, colour)
        elif trace.kind in ("hit", "miss"):
            canvas.line(points, (*colour, 190 if trace.kind == "hit" else 100), 2)
        elif trace.kind == "spell":
            draw_spell_line(canvas, points)


def draw_impacts(canvas: Canvas, state: State) -> None:
    """Draw recent templates, hits and misses. These go over the units."""
    for trace in state.traces:
        colour, points = colours.OF_SIDE[trace.side], canvas.view.pixels(trace.points)
        if trace.kind == "template":
            canvas.polygon(points, (*colours.ASH, 90), colours.WHITE, 3)
            canvas.dashes([*points, points[0]], colour, 3, 5)
        elif trace.kind == "flame":
            canvas.polygon(points, (255, 170, 40, 150), colours.FLAME, 2.5)
        elif trace.kind in ("hit", "miss"):
            start, end = trace.points[0], trace.points[-1]
            at = canvas.view.pixel(step(end, bearing_to(end, start), SHOT_MARK_GAP))
            if trace.kind == "hit":
                draw_burst(canvas, at)
            else:
                canvas.disc(at, 6, colours.WHITE, colour)


def draw_fights(canvas: Canvas, state: State) -> None:
    """Draw crossed swords wherever two enemy units meet."""
    for unit in placed_units(state):
        if unit.side != "Red":  # so that each pair is drawn only once
            continue
        for enemy in engaged_with(state, unit):
            if enemy.pose:
                meeting = footprint(unit).buffer(0.3, 1).intersection(footprint(enemy))
                if meeting.is_empty:
                    meeting = shapely.shortest_line(footprint(unit), footprint(enemy))
                draw_fight_marker(
                    canvas, canvas.view.pixel((meeting.centroid.x, meeting.centroid.y))
                )


def draw_fight_marker(canvas: Canvas, at: Point) -> None:
    canvas.disc(at, 15, colours.WHITE, colours.INK)
    draw_swords(canvas, at)


def draw_planned_move(canvas: Canvas, start: Unit, path: Sequence[Point]) -> None:
    """Draw an outline where a unit started, and the path that its front follows."""
    assert start.front
    view, colour, (length, width) = canvas.view, colours.OF_SIDE[start.side], start.extent
    old_outline = view.pixels_from(pose_of(start), SQUARE_POINTS, length / 2, width / 2)
    canvas.polygon(old_outline, (*colours.WHITE, 130))
    canvas.dashes([*old_outline, old_outline[0]], colour, 2.5, 7)
    canvas.line(old_outline[:2], colour, 4)
    points = view.pixels((start.front.centre, *path))
    if any(math.dist(points[0], point) > 1 for point in points):
        canvas.line(points, colours.WHITE, 9)
        canvas.line(points, colour, 5)
        canvas.disc(points[0], 7, colours.WHITE, colour)


class Reach(NamedTuple):
    """A distance in inches at which a unit can charge, shoot or see."""

    kind: ReachKind
    distance: float
    all_round: bool  # it is not only to the unit's front

    @property
    def words(self) -> str:
        return f"{self.kind} {inches(self.distance)}"


def unit_ranges(state: State, unit: Unit) -> list[Reach]:
    """Return how far a unit can charge and shoot in this weather, and any limit on its sight."""
    sees, shoots = sees_all_round(state, unit), shoots_all_round(state, unit)
    sight, charge = current_weather(state).sight, longest_charge(unit)
    found = [] if unit.has_machine else [Reach("charge", min(charge, sight or charge), sees)]
    weapon = weapon_of(state, unit)
    if weapon and (longest := permission_to_shoot(state, weapon, None).reach):
        if isinstance(weapon, Missile):
            found.append(Reach("short range", min(longest, weapon.range / 2), shoots))
            if longest > weapon.range / 2:
                found.append(Reach("long range", longest, shoots))
        else:
            if weapon.min_range:
                found.append(Reach("least range", weapon.min_range, shoots))
            found.append(Reach("range", longest, shoots))
    if sight:
        found.append(Reach("sight", sight, shoots if weapon else sees))
    return found


def _area_in_arc(unit: Unit, all_round: bool) -> BaseGeometry:
    return TABLE if all_round else front_arc(unit).intersection(TABLE)


def area_in_reach(unit: Unit, reach: Reach) -> BaseGeometry:
    """Return the part of the table that is within one of a unit's ranges."""
    return footprint(unit).buffer(reach.distance).intersection(_area_in_arc(unit, reach.all_round))


def draw_reaches(canvas: Canvas, state: State, unit: Unit) -> list[tuple[Reach, BaseGeometry]]:
    """Draw a unit's arc and ranges, and return each range with the part of its edge in view."""
    colour, view = colours.OF_SIDE[unit.side], canvas.view
    found = unit_ranges(state, unit)
    rims: list[tuple[Reach, BaseGeometry]] = []
    if not sees_all_round(state, unit):
        ahead = Reach("sight", current_weather(state).sight or TABLE.length, all_round=False)
        canvas.shape(area_in_reach(unit, ahead), RANGE_FILL, colour, 1.5)
    for reach in sorted(found, key=lambda reach: -reach.distance):
        if reach.kind not in ("sight", "least range"):
            canvas.shape(
                area_in_reach(unit, reach),
                CHARGE_FILL if reach.kind == "charge" else RANGE_FILL,
            )
    for reach in found:
        ring = footprint(unit).buffer(reach.distance).boundary
        arc = _area_in_arc(unit, reach.all_round)
        rim = shapely.line_merge(ring.intersection(arc).intersection(view.shape))
        for part in shapely.get_parts(rim):
            points = view.pixels(shapely.get_coordinates(part).tolist())
            if reach.kind in ("short range", "least range", "sight"):
                canvas.dashes(points, colours.FADED if reach.kind == "sight" else colour, 2.5, 8)
            else:
                canvas.line(points, colours.SHORE if reach.kind == "charge" else colour, 3)
        if not rim.is_empty:
            rims.append((reach, rim))
    return rims
