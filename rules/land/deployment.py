"""Putting units on the map, one at a time or as a whole army, and adjusting their places."""

import math
from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.free_space import (
    LEAST_SHIFT,
    MARGIN,
    blockers_for,
    deployment_zone_of,
    nearest_free_pose,
    toward_enemy,
    why_no_room,
)
from rules.board.geometry import corners, gap, step
from rules.board.positions import parse_pose, write_pose, write_position
from rules.board.shapes import TABLE, check_sees_deployment, distance, placed_terrain, pose_of
from rules.board.unit_positions import (
    as_placed_on_map,
    place_unit,
    placed_units,
    standing_at,
    take_off_map,
    with_terrain_from_map,
)
from rules.combat.contact import disengage, engaged_with
from rules.combat.out_of_command import why_off_table
from rules.core.characters import host_of, is_with_unit
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, may_do_anything, own_side
from rules.core.pieces import SIDES, Pose, Side
from rules.core.refusal import Refusal, Remedy, raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count, inches
from rules.data.land import FIELD
from rules.land.army import army_of, units_of
from rules.land.battle_line import LINE, BattleLine
from rules.land.scouting import (
    characters_not_scouting,
    is_in_own_zone,
    is_out_scouting,
    is_place_allowed,
    nearest_allowed_pose,
    nearest_scouting_pose,
    scouting_distance,
    scouting_faults,
)
from rules.parsing.names import Ref
from rules.record import replace
from rules.units.finding import find_living, find_own
from rules.units.joining import why_must_stay
from rules.units.unit_spec import UnitSpec


class UnitDeployed(Event):
    pictured = "on any map"
    rules = ("field",)

    unit: str
    pose: Pose


class DeployUnit(Order):
    """Put a unit at a place on the map. Once the battle has begun, this is a correction."""

    form_field = "at"
    is_correction = True

    unit: Ref
    at: str
    heading: str | None = None

    def describe(self, state: State) -> str:
        return f"place {find_living(state, self.unit).name}"

    def carry_out(self, play: Play) -> None:
        unit = find_own(play, self.unit)
        check_sees_deployment(play, unit.side)
        old = write_pose(unit.pose) if unit.pose else "none"
        placed = deploy(play, unit, self.at, self.heading)
        if play.state.turn:
            play.record_correction(
                unit.name, {"place": old}, {"place": write_pose(pose_of(placed))}, unit
            )
        else:
            play.tell(UnitDeployed(unit.name, pose_of(placed)), unit)


class ArmyDeployed(Event):
    pictured = "on a land map"
    rules = ("deploying-armies",)

    side: Side
    units: tuple[str, ...]


class DeployArmy(Order):
    """Draw up the units that have no place yet, or with `afresh` all of them."""

    side: Side
    afresh: bool = False

    def carry_out(self, play: Play) -> None:
        check_land_map(play.state)
        if play.state.turn:
            raise Refusal("Play has started.", remedy=Remedy.DEPLOY_UNIT)
        side = own_side(play, self.side, self.side)
        check_sees_deployment(play, side)
        army = [unit for unit in deployable_units(play) if unit.side == side]
        units = [
            *unplaced_units(play.state, army),
            *(unit for unit in army if unit.pose and self.afresh),
        ]
        if not units:
            raise Refusal(f"{side} has no unit left to deploy.", remedy=Remedy.SEE_MAP)
        deploy_army(play, side, units)
        play.tell(ArmyDeployed(side, tuple(unit.name for unit in units)), *units)


def deployable_units(actor: Actor) -> list[Unit]:
    """Return the living units that a player may deploy.

    Those are their own. A referee, or anyone at an open table, has all that are not hidden.
    """
    state = actor.state
    if seat := state.seat_of(actor.player):
        units = army_of(state, seat.side, seat.player.id)
    else:
        sides = [side for side in SIDES if may_do_anything(actor) and not state.hides_places(side)]
        units = [unit for side in sides for unit in units_of(state, side)]
    return [unit for unit in units if unit.models and not unit.returns_at]


def deploy(play: Play, unit: Unit, at: str, heading: str | None) -> Unit:
    """Put a unit at a typed place and heading. A character who is placed leaves his unit."""
    state = play.state
    check_land_map(state)
    if unit.serves_ship:
        raise Refusal(f"{unit.name} serves aboard a ship, and has no place of its own.")
    raise_if_refused(why_off_table(unit) or why_must_stay(state, unit))
    pose = parse_pose(at, heading, unit.pose.heading if unit.pose else toward_enemy(unit.side))
    disengage(play, replace(unit, joined=None))
    placed = place_unit(play, play.change(unit, joined=None), pose)
    check_place(play, placed)
    return placed


def check_place(play: Play, unit: Unit) -> None:
    """Refuse if a unit has no room where it stands, or may not stand there in set-up."""
    state, pose = play.state, pose_of(unit)
    fighting = [enemy.id for enemy in engaged_with(state, unit)]
    if fault := why_no_room(unit, pose, blockers_for(state, unit, fighting)):
        raise Refusal(
            f"With its centre at {write_position(pose)}, {unit.name} would {fault}.",
            remedy=Remedy.SEE_MAP,
        )
    if state.turn or may_do_anything(play) or is_in_own_zone(state, unit):
        return
    if unit.has_effect("scouts"):
        check_only_scouts_with(play, unit)
        _check_scouting_place(state, unit)
    else:
        zone = deployment_zone_of(state, unit.side)
        west, south, east, north = zone.bounds
        beyond = max(gap(zone, shapely.Point(corner)) for corner in corners(pose, *unit.extent))
        raise Refusal(
            f"{unit.name} would stick {inches(beyond)} out of {unit.side}'s zone, which runs from "
            f"{west:g}, {south:g} to {east:g}, {north:g}."
        )


def check_only_scouts_with(play: Play, unit: Unit) -> None:
    """Refuse if a character who does not scout is with scouts who are outside their zone."""
    if may_do_anything(play) or not is_out_scouting(play.state, unit):
        return
    if others := characters_not_scouting(play.state, unit):
        raise Refusal(
            f"{others[0].name} does not scout, so cannot be with {unit.name} outside "
            f"{unit.side}'s zone. Keep them apart, or deploy {unit.name} in the zone."
        )


def _check_scouting_place(state: State, unit: Unit) -> None:
    """Refuse a place at which a unit may not scout, and give the nearest at which it may."""
    if not (faults := scouting_faults(state, unit)):
        return
    pose, blockers = pose_of(unit), blockers_for(state, unit)
    near = nearest_scouting_pose(state, unit, pose, blockers, placed_terrain(state))
    advice = (
        f"The nearest such place is `{round(near.x, 2):g},{round(near.y, 2):g}`."
        if near
        else "No such place has room, so deploy them in the zone."
    )
    raise Refusal(
        f"At {write_position(pose)}, {unit.name} would {' and '.join(faults)}. Outside their own "
        "zone, scouts must be in or touching terrain, and more than "
        f"{inches(scouting_distance(unit))} from the enemy's zone. {advice}"
    )


def settle_unit(play: Play, unit: Unit) -> Unit:
    """Make a deployed unit's place legal for set-up, and work out its terrain again.

    A unit with no room moves to the nearest legal place, and scouts who may not stay where they are
    go back to their zone. If there is no room for it anywhere, it is taken off the map.
    """
    state, unit = play.state, play.current(unit)
    if not (pose := unit.pose):
        return unit
    blockers = blockers_for(state, unit)
    within = TABLE if state.is_open else deployment_zone_of(state, unit.side)
    if is_out_scouting(state, unit) and not (state.is_open or is_place_allowed(state, unit)):
        room = nearest_free_pose(unit, pose, blockers, within)
    elif why_no_room(unit, pose, blockers):
        room = nearest_allowed_pose(state, unit, pose, blockers, within)
    else:
        return play.add(with_terrain_from_map(state, unit))
    return move_or_lift(play, unit, room)


def move_or_lift(play: Play, unit: Unit, pose: Pose | None) -> Unit:
    """Put a unit at a pose, or with no pose take it off the map."""
    return place_unit(play, unit, pose) if pose else take_off_map(play, unit)


def check_not_stated(spec: UnitSpec, unit: Unit) -> None:
    """Refuse details that the map measures, such as the terrain that a unit is in."""
    if spec.inside or spec.beside or spec.position == "high-ground" or spec.width == 0:
        raise Refusal(
            f"The map has {unit.name} in ranks, and measures what it stands on and beside.",
            remedy=Remedy.DEPLOY_UNIT,
        )


def reposition(play: Play, old: Unit, new: Unit) -> Unit:
    """Return a corrected unit in a legal place, which may mean moving it, or else refuse."""
    state, host = play.state, host_of(play.state, new)
    if host.id != new.id:
        raise_if_refused(why_off_table(new) or why_off_table(host))
        check_only_scouts_with(play, host)
        was = as_placed_on_map(state, old)
        apart = distance(was, host) if was and host.pose else 0
        if state.turn and apart > FIELD.keep_clear and not may_do_anything(play):
            raise Refusal(
                f"{new.name} is {inches(apart)} from {host.name}, and must be within "
                f"{inches(FIELD.keep_clear)} to join."
            )
        return take_off_map(play, new)
    within = TABLE if state.turn or may_do_anything(play) else deployment_zone_of(state, new.side)
    if not new.front and (was := as_placed_on_map(state, old)):
        return stand_near(play, new, pose_of(was), within)
    landed = old.position == "flying-high" and new.position != "flying-high"
    grew = new.extent.length > old.extent.length or new.extent.width > old.extent.width
    was_scouting = is_out_scouting(state, old) and is_place_allowed(state, old)
    cannot_scout_there = was_scouting and new.pose and not is_place_allowed(state, new)
    if new.pose and (landed or grew or cannot_scout_there or not old.pose):
        if not state.turn:  # it grows wherever there is room
            return stand_near(play, new, new.pose, within)
        check_place(play, new)
    return new


def stand_near(play: Play, unit: Unit, pose: Pose, within: BaseGeometry = TABLE) -> Unit:
    """Put a unit in the free place nearest to `pose`, or refuse if there is none.

    The place is `within` an area, unless the unit may scout there.
    """
    state, formed = play.state, standing_at(unit, pose)
    if not (room := nearest_allowed_pose(state, formed, pose, blockers_for(state, formed), within)):
        raise Refusal(f"There is no room left for {unit.name}. Make a unit narrower, or move one.")
    return place_unit(play, unit, room)


def check_land_map(state: State) -> None:
    if not state.has_land_map:
        raise Refusal("This game has no map for troops.", remedy=Remedy.NEW_FIELD)


def unplaced_units(state: State, units: Sequence[Unit]) -> list[Unit]:
    """Return those of these units that need a place of their own on the map, and have none."""
    placeless = (unit for unit in units if unit.models and not (unit.front or unit.serves_ship))
    return [unit for unit in placeless if not is_with_unit(state, unit) and not unit.returns_at]


def try_deploy_army(play: Play, side: Side, units: Sequence[Unit]) -> bool:
    """Deploy these units around the others, and return whether they fit. If not, none is moved."""
    if not units:
        return True
    ids = {unit.id for unit in units}
    others = {unit.id: unit for unit in play.state.units.values() if unit.id not in ids}
    rest = replace(play.state, units=others)
    formed = [_in_ranks(rest, unit) for unit in units]
    for spacing in LINE.gaps:
        if poses := BattleLine(rest, side, formed, spacing).poses():
            for unit in formed:
                place_unit(play, play.add(unit), poses[unit.id])
            return True
    return False


def deploy_army(play: Play, side: Side, units: Sequence[Unit]) -> None:
    """Deploy these units around the others, or refuse and explain why they do not fit."""
    if try_deploy_army(play, side, units):
        return
    west, south, east, north = deployment_zone_of(play.state, side).bounds
    own = (unit for unit in placed_units(play.state) if unit.side == side)
    army = {unit.id: _in_ranks(play.state, unit) for unit in (*own, *units)}.values()
    area = sum(math.prod(unit.extent) for unit in army)
    widest = max(army, key=lambda unit: unit.extent.width)
    cause = (
        f"{widest.name} would be {inches(widest.extent.width)} wide"
        if widest.extent.width > east - west
        else f"its {count(len(army), 'unit')} would cover {area:,.0f} square inches"
    )
    raise Refusal(
        f"{side}'s army does not fit its zone of {inches(east - west)} by {inches(north - south)}: "
        f"{cause}. Field fewer models, or play on a map of your own."
    )


def _in_ranks(state: State, unit: Unit) -> Unit:
    """Return a unit in ranks, widened if it would otherwise be deeper than its zone."""
    unit = standing_at(unit, Pose(0, 0, 0))
    _, south, _, north = deployment_zone_of(state, unit.side).bounds
    ranks = max(1, math.floor((north - south) * unit.ranks / unit.extent.length))
    return unit if unit.ranks <= ranks else replace(unit, width=math.ceil(unit.models / ranks))


def shifted_pose(
    state: State, unit: Unit, bearing: float, pace: float, within: BaseGeometry
) -> Pose | None:
    """Return a unit's place one `pace` along a bearing, or None if it cannot go that way.

    If something is in the way, it takes as many paces as are needed to pass it.
    """
    last, obstacles, inside = pose_of(unit), blockers_for(state, unit), within.buffer(-MARGIN)
    while True:
        wanted = Pose(*step(last.centre, bearing, pace), last.heading)
        pose = nearest_allowed_pose(state, unit, wanted, (), inside)
        east, north = step((0, 0), bearing, 1)
        if not pose or (pose.x - last.x) * east + (pose.y - last.y) * north < LEAST_SHIFT:
            return None
        if not why_no_room(unit, pose, obstacles):
            return pose
        last = pose


def turned_pose(state: State, unit: Unit, degrees: float, within: BaseGeometry) -> Pose | None:
    """Return the nearest free place for a unit once it has turned, or None if there is none."""
    pose = pose_of(unit)
    wanted = Pose(pose.x, pose.y, (pose.heading + degrees) % 360)
    blockers = blockers_for(state, unit)
    return nearest_allowed_pose(state, unit, wanted, blockers, within.buffer(-MARGIN))
