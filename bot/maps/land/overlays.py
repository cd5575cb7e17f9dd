"""Last turn's moves, shots and templates, the fights, and a move that is being planned."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from bot.maps import colours
from bot.maps.canvas import Canvas
from bot.maps.icons import draw_burst, draw_swords
from bot.maps.terrain import BOX
from rules.board.geometry import bearing_to, step
from rules.board.shapes import TABLE, footprint, pose_of
from rules.board.sight import front_arc
from rules.board.unit_positions import placed_units
from rules.combat.contact import engaged_with
from rules.core.pieces import Point
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.data.core import Missile
from rules.land.charges import longest_charge
from rules.weather.shooting import permission_to_shoot
from rules.weather.tables import today

SHORT = 1  # inches before its end that a shot is marked, so as not to hide a lone model
Kind = Literal["charge", "short range", "long range", "range", "least range", "sight"]
CHARGE = (255, 190, 40, 84)
WASH = (*colours.WHITE, 52)


def draw_trails(canvas: Canvas, state: State) -> None:
    """What lies under the units."""
    for trace in state.traces:
        colour, points = colours.OF_SIDE[trace.side], canvas.view.pixels(trace.points)
        if trace.kind in ("track", "flight"):
            canvas.line(points, (*colours.WHITE, 130), 7)
            canvas.dashes(points, colour, 3, 8 if trace.kind == "track" else 3)
            canvas.disc(points[0], 5, colours.WHITE, colour)
        elif trace.kind in ("hit", "miss"):
            canvas.line(points, (*colour, 190 if trace.kind == "hit" else 100), 2)


def draw_impacts(canvas: Canvas, state: State) -> None:
    """What lies over them."""
    for trace in state.traces:
        colour, points = colours.OF_SIDE[trace.side], canvas.view.pixels(trace.points)
        if trace.kind == "template":
            canvas.polygon(points, (*colours.ASH, 90), colours.WHITE, 3)
            canvas.dashes([*points, points[0]], colour, 3, 5)
        elif trace.kind == "flame":
            canvas.polygon(points, (255, 170, 40, 150), colours.FLAME, 2.5)
        elif trace.kind in ("hit", "miss"):
            start, end = trace.points[0], trace.points[-1]
            at = canvas.view.pixel(step(end, bearing_to(end, start), SHORT))
            if trace.kind == "hit":
                draw_burst(canvas, at)
            else:
                canvas.disc(at, 6, colours.WHITE, colour)


def draw_fights(canvas: Canvas, state: State) -> None:
    """Crossed swords where each two units meet."""
    for unit in placed_units(state):
        for enemy in engaged_with(state, unit) if unit.side == "Red" else ():
            if enemy.pose:
                meeting = footprint(unit).buffer(0.3, 1).intersection(footprint(enemy))
                if meeting.is_empty:
                    meeting = shapely.shortest_line(footprint(unit), footprint(enemy))
                draw_clash(canvas, canvas.view.pixel((meeting.centroid.x, meeting.centroid.y)))


def draw_clash(canvas: Canvas, at: Point) -> None:
    canvas.disc(at, 15, colours.WHITE, colours.INK)
    draw_swords(canvas, at)


def draw_plan(canvas: Canvas, start: Unit, path: Sequence[Point]) -> None:
    """Where a unit was, and the way that its front goes."""
    assert start.front
    view, colour, (length, width) = canvas.view, colours.OF_SIDE[start.side], start.extent
    ghost = view.about(pose_of(start), BOX, length / 2, width / 2)
    canvas.polygon(ghost, (*colours.WHITE, 130))
    canvas.dashes([*ghost, ghost[0]], colour, 2.5, 7)
    canvas.line(ghost[:2], colour, 4)
    points = view.pixels((start.front.centre, *path))
    if any(math.dist(points[0], each) > 1 for each in points):
        canvas.line(points, colours.WHITE, 9)
        canvas.line(points, colour, 5)
        canvas.disc(points[0], 7, colours.WHITE, colour)


class Reach(NamedTuple):
    kind: Kind
    distance: float

    @property
    def words(self) -> str:
        return f"{self.kind} {inches(self.distance)}"


def reaches(state: State, unit: Unit) -> list[Reach]:
    """As today's weather allows."""
    found = [] if unit.artillery else [Reach("charge", longest_charge(unit))]
    weapon = state.weapons.get(unit.weapon or "")
    if weapon and (longest := permission_to_shoot(state, weapon, None).reach):
        if isinstance(weapon, Missile):
            found.append(Reach("short range", min(longest, weapon.range / 2)))
            found += [Reach("long range", longest)] if longest > weapon.range / 2 else []
        else:
            found += [Reach("least range", weapon.min_range)] if weapon.min_range else []
            found.append(Reach("range", longest))
    return [*found, Reach("sight", sight)] if (sight := today(state).sight) else found


def _seen(unit: Unit) -> BaseGeometry:
    return TABLE if unit.is_nimble else front_arc(unit).intersection(TABLE)


def within(unit: Unit, distance: float) -> BaseGeometry:
    return footprint(unit).buffer(distance).intersection(_seen(unit))


def draw_reaches(canvas: Canvas, state: State, unit: Unit) -> list[tuple[Reach, BaseGeometry]]:
    """Returns each reach with as much of its rim as is in view."""
    colour, arc, view = colours.OF_SIDE[unit.side], _seen(unit), canvas.view
    found = reaches(state, unit)
    rims: list[tuple[Reach, BaseGeometry]] = []
    if not unit.is_nimble:
        canvas.shape(within(unit, today(state).sight or TABLE.length), WASH, colour, 1.5)
    for reach in sorted(found, key=lambda reach: -reach.distance):
        if reach.kind not in ("sight", "least range"):
            canvas.shape(within(unit, reach.distance), CHARGE if reach.kind == "charge" else WASH)
    for reach in found:
        ring = footprint(unit).buffer(reach.distance).boundary
        rim = shapely.line_merge(ring.intersection(arc).intersection(view.shape))
        for part in shapely.get_parts(rim):
            points = view.pixels(shapely.get_coordinates(part).tolist())
            if reach.kind in ("short range", "least range", "sight"):
                canvas.dashes(points, colours.FADED if reach.kind == "sight" else colour, 2.5, 8)
            else:
                canvas.line(points, colours.SHORE if reach.kind == "charge" else colour, 3)
        rims += [] if rim.is_empty else [(reach, rim)]
    return rims
