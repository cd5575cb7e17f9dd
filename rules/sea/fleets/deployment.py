"""Putting ships on the map."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from shapely import Polygon, box, union_all

from rules.board.positions import parse_pose, write_position
from rules.board.shapes import (
    HEIGHT,
    TABLE,
    WIDTH,
    check_mapped,
    footprint,
    land,
    obstacles,
    pose_of,
    solid,
)
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_owner, is_free
from rules.core.pieces import Battery, Platform, Pose, Side
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.data.warship import BEARINGS, WARSHIP
from rules.parsing.names import Ref
from rules.sea.ships import find_in_play

# How far north or south of the middle to try, best first, and how much sea room to leave.
LANES = (0, 8, -8, 16, -16, 4, -4, 12, -12, 20, -20, *range(-22, 23, 2))
SEA_ROOM = (3, 0.5)


class Deployed(Event):
    pictured = "on any map"
    rules = ("map",)

    ship: str
    pose: Pose


class Deploy(Order):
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
        pose = parse_pose(self.at, self.heading, pose_of(ship).heading)
        check_berth(state, ship, pose)
        check_zone(play, ship, pose)
        play.change(ship, pose=pose)
        play.tell(Deployed(ship.label, pose), ship)


def zone(state: State, side: Side) -> Polygon:
    if state.scenario and side in state.scenario.zones:
        return box(*state.scenario.zones[side])
    west = 0 if side == "Red" else WIDTH - WARSHIP.deployment
    return box(west, 0, west + WARSHIP.deployment, HEIGHT)


def check_zone(play: Play, ship: Platform, pose: Pose) -> None:
    home = zone(play.state, ship.side)
    if not play.state.turn and not is_free(play) and not home.covers(solid(ship, pose)):
        raise Refusal(
            "{} must lie wholly in {}'s zone, which runs from {:g}, {:g} to {:g}, {:g}.".format(
                ship.label, ship.side, *home.bounds
            )
        )


def check_berth(state: State, ship: Platform, pose: Pose) -> None:
    shape, place = solid(ship, pose), f"At {write_position(pose)}, {ship.label}"
    if not TABLE.covers(shape):
        raise Refusal(f"{place} would hang over the table's edge. The position is its centre.")
    if isinstance(ship, Battery) and not any(shore.covers(shape) for shore in land(state)):
        raise Refusal(f"{place} would not be wholly on land.", remedy=Remedy.SEE_MAP)
    for obstacle in obstacles(state, ship):
        if shape.intersects(obstacle.shape) and not (
            isinstance(ship, Battery) and obstacle.kind == "land"
        ):
            raise Refusal(f"{place} would overlap {obstacle.name}.", remedy=Remedy.SEE_MAP)


def find_berth(state: State, ship: Platform) -> Pose:
    """Near the front of its side's zone, facing the enemy, with room to turn if there is any."""
    if isinstance(ship, Battery):
        return _emplacement(state, ship)
    taken = union_all([obstacle.shape for obstacle in obstacles(state, ship)])
    home = zone(state, ship.side)
    headings = BEARINGS["east" if ship.side == "Red" else "west"], BEARINGS["north"]
    for waters, heading, room in product(
        [home] if state.seats else [home, TABLE], headings, SEA_ROOM
    ):
        for pose in _berths(ship, waters, heading):
            if waters.covers(solid(ship, pose)) and not taken.dwithin(footprint(ship, pose), room):
                return pose
    raise Refusal(f"There is no clear water for {ship.label}. Move or remove a ship first.")


def _emplacement(state: State, battery: Platform) -> Pose:
    for place in state.scenario.batteries if state.scenario else ():
        with suppress(Refusal):
            check_berth(state, battery, pose := Pose(*place, BEARINGS["north"]))
            return pose
    raise Refusal("Every place for a battery is taken.", remedy=Remedy.DEPLOY_BATTERY)


def _berths(ship: Platform, waters: Polygon, heading: float) -> Iterator[Pose]:
    west, south, east, north = waters.bounds
    eastward = 1 if ship.side == "Red" else -1
    front = east if ship.side == "Red" else west
    depth = ship.hull.beam if heading == BEARINGS["north"] else ship.hull.length
    for back, lane in product(range(0, int(east - west - depth) + 1, 2), LANES):
        x = front - eastward * (back + depth / 2)
        yield Pose(x, (south + north) / 2 + eastward * lane, heading)
