"""Putting a unit on the map."""

import operator

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.free_space import bars, nearest_room, toward_enemy, why_no_room, zone_of
from rules.board.geometry import corners, gap
from rules.board.positions import parse_pose, write_pose, write_position
from rules.board.shapes import TABLE, distance, pose_of, solid
from rules.board.unit_positions import on_field, put_down, standing_at
from rules.combat.contact import disengage, engaged_with
from rules.core.characters import host_of
from rules.core.orders import Event, Order, Play
from rules.core.permissions import is_free
from rules.core.pieces import Pose
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.data.field import FIELD
from rules.parsing.names import Ref
from rules.record import replace
from rules.units.finding import find_living, find_own
from rules.units.unit_spec import UnitSpec


class UnitDeployed(Event):
    rules = ("field",)

    unit: str
    pose: Pose


class DeployUnit(Order):
    """Once the battle has begun, this is a correction."""

    is_correction = True

    unit: Ref
    at: str
    heading: str | None = None

    def describe(self, state: State) -> str:
        return f"place {find_living(state, self.unit).name}"

    def carry_out(self, play: Play) -> None:
        unit = find_own(play, self.unit)
        old = write_pose(unit.pose) if unit.pose else "none"
        placed = deploy(play, unit, self.at, self.heading)
        if play.state.turn:
            play.correct(unit.name, {"place": old}, {"place": write_pose(pose_of(placed))}, unit)
        else:
            play.tell(UnitDeployed(unit.name, pose_of(placed)), unit)


def deploy(play: Play, unit: Unit, at: str, heading: str | None) -> Unit:
    """A character who is put somewhere of his own leaves his unit."""
    state = play.state
    check_field(state)
    if unit.home:
        raise Refusal(f"{unit.name} serves aboard a ship, and has no place of its own.")
    pose = parse_pose(at, heading, unit.pose.heading if unit.pose else toward_enemy(unit.side))
    disengage(play, replace(unit, joined=None))
    placed = put_down(play, play.change(unit, joined=None), pose)
    check_stands(play, placed)
    return placed


def check_stands(play: Play, unit: Unit) -> None:
    """Refuse a place, or a shape, that a unit could not have."""
    state, pose = play.state, pose_of(unit)
    fighting = [each.id for each in engaged_with(state, unit)]
    if fault := why_no_room(unit, pose, bars(state, unit, fighting)):
        raise Refusal(
            f"With its centre at {write_position(pose)}, {unit.name} would {fault}.",
            remedy=Remedy.SEE_MAP,
        )
    zone = zone_of(state, unit.side)
    if not (state.turn or is_free(play) or zone.covers(solid(unit))):
        beyond = max(gap(zone, shapely.Point(each)) for each in corners(pose, *unit.extent))
        raise Refusal(
            "{} would stick {} out of {}'s zone, which runs from {:g}, {:g} to {:g}, {:g}.".format(
                unit.name, inches(beyond), unit.side, *zone.bounds
            )
        )


def check_not_stated(spec: UnitSpec, unit: Unit) -> None:
    if spec.inside or spec.beside or spec.position == "high-ground" or spec.width == 0:
        raise Refusal(
            f"The map has {unit.name} in ranks, and measures what it stands on and beside.",
            remedy=Remedy.DEPLOY_UNIT,
        )


def restand(play: Play, old: Unit, new: Unit) -> Unit:
    """Keep a corrected unit in a place that it could have."""
    state, host = play.state, host_of(play.state, new)
    if host.id != new.id:
        was = on_field(state, old)
        apart = distance(was, host) if was and host.pose else 0
        if state.turn and apart > FIELD.keep_clear and not is_free(play):
            raise Refusal(
                f"{new.name} is {inches(apart)} from {host.name}, and must be within "
                f"{inches(FIELD.keep_clear)} to join."
            )
        return play.change(new, front=None, position="ground", inside=None, beside=())
    if not new.front and (was := on_field(state, old)):
        within = TABLE if state.turn or is_free(play) else zone_of(state, new.side)
        return stand_near(play, new, pose_of(was), within)
    landed = old.position == "flying-high" != new.position
    if new.pose and (landed or not old.pose or any(map(operator.gt, new.extent, old.extent))):
        if not state.turn:  # it grows wherever there is room
            within = TABLE if is_free(play) else zone_of(state, new.side)
            return stand_near(play, new, new.pose, within)
        check_stands(play, new)
    return new


def stand_near(play: Play, unit: Unit, pose: Pose, within: BaseGeometry = TABLE) -> Unit:
    formed = standing_at(unit, pose)
    if not (room := nearest_room(formed, pose, bars(play.state, formed), within)):
        raise Refusal(f"There is no room left for {unit.name}. Make a unit narrower, or move one.")
    return put_down(play, unit, room)


def check_field(state: State) -> None:
    if not state.has_field:
        raise Refusal("This game has no map for troops.", remedy=Remedy.NEW_FIELD)
