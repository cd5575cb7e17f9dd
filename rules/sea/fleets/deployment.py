"""Deploying ships and batteries on the map, by hand or automatically."""

from collections.abc import Iterator
from itertools import product
from math import ceil

import numpy as np
import shapely
from shapely import Polygon, box, union_all

from rules.board.free_space import LEAST_SHIFT
from rules.board.geometry import TOUCH_TOLERANCE, corners, step
from rules.board.positions import parse_pose, write_position
from rules.board.shapes import (
    HEIGHT,
    TABLE,
    WIDTH,
    check_mapped,
    check_sees_deployment,
    footprint,
    inner_footprint,
    land_shapes,
    obstacles,
    pose_of,
)
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_owner, may_do_anything
from rules.core.pieces import Battery, Platform, Pose, Side
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.data.sea import BEARINGS, WARSHIP
from rules.parsing.names import Ref
from rules.sea.ships import find_in_play

# The inches north or south of a zone's middle at which to try placing a ship, best first.
LANES = (0, 8, -8, 16, -16, 4, -4, 12, -12, 20, -20, *range(-22, 23, 2))
CLEARANCES = (3, 0.5)  # inches to leave round a new ship, best first


class Deployed(Event):
    """A ship or battery was placed on the map during set-up."""

    pictured = "on any map"
    rules = ("map",)

    ship: str
    pose: Pose


class Deploy(Order):
    """Place a ship or battery on the map before play starts."""

    form_field = "at"

    ship: Ref
    at: str
    heading: str | None = None

    def carry_out(self, play: Play) -> None:
        state = play.state
        check_mapped(state)
        ship = find_in_play(state, self.ship)
        check_owner(play, ship)
        if state.turn:
            raise Refusal("Play has started.", remedy=Remedy.MOVE_SHIP)
        check_sees_deployment(play, ship.side)
        pose = parse_pose(self.at, self.heading, ship.pose.heading if ship.pose else 0)
        check_position(state, ship, pose)
        check_zone(play, ship, pose)
        play.change(ship, pose=pose)
        play.tell(Deployed(ship.label, pose), ship)


def sea_deployment_zone(state: State, side: Side) -> Polygon:
    """Return a side's deployment zone: the scenario's, or else a strip along its own edge."""
    if state.scenario and side in state.scenario.zones:
        return box(*state.scenario.zones[side])
    west = 0 if side == "Red" else WIDTH - WARSHIP.deployment
    return box(west, 0, west + WARSHIP.deployment, HEIGHT)


def check_zone(play: Play, ship: Platform, pose: Pose) -> None:
    """Refuse a set-up position outside the side's zone, except at an open table or by a referee."""
    home = sea_deployment_zone(play.state, ship.side)
    if (
        not play.state.turn
        and not may_do_anything(play)
        and not home.covers(inner_footprint(ship, pose))
    ):
        west, south, east, north = home.bounds
        raise Refusal(
            f"{ship.label} must lie wholly in {ship.side}'s zone, which runs from "
            f"{west:g}, {south:g} to {east:g}, {north:g}."
        )


def check_position(state: State, ship: Platform, pose: Pose) -> None:
    """Refuse a position that is off the table, overlaps something, or puts a battery at sea."""
    shape, place = inner_footprint(ship, pose), f"At {write_position(pose)}, {ship.label}"
    if not TABLE.covers(shape):
        raise Refusal(f"{place} would hang over the table's edge. The position is its centre.")
    if isinstance(ship, Battery) and not any(shore.covers(shape) for shore in land_shapes(state)):
        raise Refusal(f"{place} would not be wholly on land.", remedy=Remedy.SEE_MAP)
    for obstacle in obstacles(state, ship):
        if shape.intersects(obstacle.shape) and not (
            isinstance(ship, Battery) and obstacle.kind == "land"
        ):
            raise Refusal(f"{place} would overlap {obstacle.name}.", remedy=Remedy.SEE_MAP)


def find_starting_pose(state: State, ship: Platform) -> Pose:
    """Choose a starting position for a new ship or battery.

    A ship goes near the front of its side's zone, facing the enemy, with room to turn if possible.
    """
    if isinstance(ship, Battery):
        return _free_battery_position(state, ship)
    taken = union_all([obstacle.shape for obstacle in obstacles(state, ship)])
    home = sea_deployment_zone(state, ship.side)
    headings = BEARINGS["east" if ship.side == "Red" else "west"], BEARINGS["north"]
    areas = [home] if state.seats else [home, TABLE]
    shapely.prepare(taken)
    for area, heading in product(areas, headings):
        poses = list(_candidate_positions(ship, area, heading))
        outlines = np.reshape([corners(pose, *ship.extent) for pose in poses], (-1, 4, 2))
        hulls = np.asarray(shapely.polygons(outlines))
        is_inside = shapely.covers(area.buffer(TOUCH_TOLERANCE, join_style="mitre"), hulls)
        for clearance in CLEARANCES:
            is_free = is_inside & ~shapely.dwithin(taken, hulls, clearance)
            if is_free.any():
                return poses[is_free.argmax()]
    raise Refusal(f"There is no clear water for {ship.label}. Move or remove a ship first.")


def _free_battery_position(state: State, battery: Platform) -> Pose:
    """Return the first of the scenario's battery positions that is free."""
    for place in state.scenario.batteries if state.scenario else ():
        if is_legal_position(state, battery, pose := Pose(*place, BEARINGS["north"])):
            return pose
    raise Refusal("Every place for a battery is taken.", remedy=Remedy.DEPLOY_BATTERY)


def _candidate_positions(ship: Platform, area: Polygon, heading: float) -> Iterator[Pose]:
    """Yield positions to try in an area, from the edge nearest the enemy backwards."""
    west, south, east, north = area.bounds
    eastward = 1 if ship.side == "Red" else -1
    front = east if ship.side == "Red" else west
    depth = ship.hull.beam if heading == BEARINGS["north"] else ship.hull.length
    for back, lane in product(range(0, int(east - west - depth) + 1, 2), LANES):
        x = front - eastward * (back + depth / 2)
        yield Pose(x, (south + north) / 2 + eastward * lane, heading)


def deployable_ships(actor: Actor) -> list[Platform]:
    """Return the ships and batteries that a player may deploy.

    Those are their own. A referee, or anyone at an open table, has all that are not hidden.
    """
    state = actor.state
    ships = state.in_play() if state.mapped else []
    if seat := state.seat_of(actor.player):
        return [ship for ship in ships if ship.side == seat.side and ship.owner == seat.player.id]
    return [ship for ship in ships if may_do_anything(actor) and not state.hides_places(ship.side)]


def shifted_ship_pose(state: State, ship: Platform, bearing: float, within: Polygon) -> Pose | None:
    """Return a ship's place one step along a bearing, or None if it cannot go that way.

    If something is in the way, it takes as many steps as are needed to pass it.
    """
    last, (east, north) = pose_of(ship), step((0, 0), bearing, 1)
    while True:
        wanted = Pose(*step(last.centre, bearing, WARSHIP.deployment_step), last.heading)
        pose = _pushed_inside(ship, wanted, within)
        if (pose.x - last.x) * east + (pose.y - last.y) * north < LEAST_SHIFT:
            return None
        if _has_room(state, ship, pose, within):
            return pose
        last = pose


def turned_ship_pose(state: State, ship: Platform, degrees: float, within: Polygon) -> Pose | None:
    """Return a ship's place once it has turned, shifted a little if it needs the room, or None."""
    old = pose_of(ship)
    shifts = product(range(1, ceil(ship.extent.length / 2) + 1), range(0, 360, 45))
    for far, bearing in ((0, 0), *shifts):
        wanted = Pose(*step(old.centre, bearing, far), (old.heading + degrees) % 360)
        if _has_room(state, ship, pose := _pushed_inside(ship, wanted, within), within):
            return pose
    return None


def _pushed_inside(ship: Platform, pose: Pose, within: Polygon) -> Pose:
    """Return the nearest pose inside an upright rectangle, rounded as an order would give it."""
    left, bottom, right, top = footprint(ship, pose).bounds
    west, south, east, north = within.bounds
    x = pose.x + max(0, west - left) - max(0, right - east)
    y = pose.y + max(0, south - bottom) - max(0, top - north)
    return Pose(round(x, 2), round(y, 2), round(pose.heading, 2))


def _has_room(state: State, ship: Platform, pose: Pose, within: Polygon) -> bool:
    return within.covers(inner_footprint(ship, pose)) and is_legal_position(state, ship, pose)


def is_legal_position(state: State, ship: Platform, pose: Pose) -> bool:
    """Return whether `check_position` accepts a position."""
    try:
        check_position(state, ship, pose)
    except Refusal:
        return False
    return True
