"""How far one unit can see, charge and shoot."""

from typing import Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from bot.maps import colours
from bot.maps.canvas import Canvas
from rules.board.shapes import TABLE, footprint
from rules.board.sight import front_arc
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.data.core import Missile
from rules.data.weather import today
from rules.land.charges import longest_charge
from rules.weather.shooting import permission_to_shoot

Kind = Literal["charge", "short range", "long range", "range", "least range", "sight"]
CHARGE = (255, 190, 40, 84)
WASH = (*colours.WHITE, 52)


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
