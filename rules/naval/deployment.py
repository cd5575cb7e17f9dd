"""Putting ships on the map."""

from collections.abc import Iterator

from shapely import Polygon, box, union_all

from rules.authority import check_owner, is_free
from rules.naval.ships import find_in_play
from rules.pieces import Pose, Ship, Side
from rules.places import parse_pose, write_position
from rules.play import Event, Order, Play
from rules.refusal import Refusal
from rules.state import State
from rules.table import HEIGHT, TABLE, WIDTH, footprint, obstacles, pose_of, solid
from rules.warship import BEARINGS, WARSHIP

NO_MAP = "This game has no map. `/game new sea` starts one that has."
# How far north or south of the middle to try, best first, and how much sea room to leave.
LANES = (0, 8, -8, 16, -16, 4, -4, 12, -12, 20, -20, *range(-22, 23, 2))
SEA_ROOM = (3, 0.5)


class Deployed(Event):
    rules = ("map",)

    ship: str
    pose: Pose


class Deploy(Order):
    ship: str
    at: str
    heading: str | None = None

    def carry_out(self, play: Play) -> None:
        state = play.state
        if not state.mapped:
            raise Refusal(NO_MAP)
        ship = find_in_play(state, self.ship)
        check_owner(play, ship)
        if state.turn:
            raise Refusal(
                "Play has started. Use `/ship move`, or `/ship set` with `at` to correct."
            )
        pose = parse_pose(self.at, self.heading, pose_of(ship).heading)
        check_berth(state, ship, pose)
        check_zone(play, ship, pose)
        play.change(ship, pose=pose)
        play.tell(Deployed(ship.label, pose))


def zone(state: State, side: Side) -> Polygon:
    west = 0 if side == "Red" else WIDTH - WARSHIP.deployment
    return box(west, 0, west + WARSHIP.deployment, HEIGHT)


def check_zone(play: Play, ship: Ship, pose: Pose) -> None:
    home = zone(play.state, ship.side)
    if not play.state.turn and not is_free(play) and not home.covers(solid(ship, pose)):
        raise Refusal(
            "{} must lie wholly in {}'s zone, which runs from {:g}, {:g} to {:g}, {:g}.".format(
                ship.label, ship.side, *home.bounds
            )
        )


def check_berth(state: State, ship: Ship, pose: Pose) -> None:
    shape, place = solid(ship, pose), f"At {write_position(pose)}, {ship.label}"
    if not TABLE.covers(shape):
        raise Refusal(f"{place} would hang over the table's edge. The position is its centre.")
    for obstacle in obstacles(state, ship):
        if shape.intersects(obstacle.shape):
            raise Refusal(f"{place} would overlap {obstacle.name}. `/map` shows the clear water.")


def find_berth(state: State, ship: Ship) -> Pose:
    """Near the front of its side's zone, facing the enemy, with room to turn if there is any."""
    taken = union_all([obstacle.shape for obstacle in obstacles(state, ship)])
    home = zone(state, ship.side)
    elsewhere = [] if state.seats else [(TABLE, SEA_ROOM[-1])]
    for waters, room in [*((home, room) for room in SEA_ROOM), *elsewhere]:
        for pose in _berths(ship, waters):
            shape = footprint(ship, pose)
            if waters.covers(solid(ship, pose)) and not taken.dwithin(shape, room):
                return pose
    raise Refusal(f"There is no clear water for {ship.label}. Move or remove a ship first.")


def _berths(ship: Ship, waters: Polygon) -> Iterator[Pose]:
    west, south, east, north = waters.bounds
    eastward = 1 if ship.side == "Red" else -1
    front = east if ship.side == "Red" else west
    length, beam = ship.hull.length, ship.hull.beam
    for heading, depth in (BEARINGS["east"] * eastward % 360, length), (BEARINGS["north"], beam):
        for back in range(0, int(east - west - depth) + 1, 2):
            for lane in LANES:
                x = front - eastward * (back + depth / 2)
                yield Pose(x, (south + north) / 2 + eastward * lane, heading)
