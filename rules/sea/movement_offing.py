"""Where a move leaves a ship, as its captain would put it: by the nearest enemy."""

from rules.board.geometry import gap, offset
from rules.board.shapes import footprint, pose_of
from rules.board.sight_sight import nearest_point
from rules.core.pieces import Facing, Point, Pose, Ship, enemy_of
from rules.core.state import State
from rules.record import Record


class Offing(Record):
    enemy: str
    distance: float
    before: float  # from the same enemy
    off: Facing | None  # the enemy's side that it lies off; a battery has none


def offing(state: State, ship: Ship, end: Pose) -> Offing | None:
    """For a ship that still has the pose that it started from."""
    hull = footprint(ship, end)
    enemies = [each for each in state.in_play(enemy_of(ship.side)) if each.pose]
    if not enemies:
        return None
    enemy = min(enemies, key=lambda each: gap(hull, footprint(each)))
    theirs = footprint(enemy)
    off = _side_towards(enemy, nearest_point(theirs, hull)) if isinstance(enemy, Ship) else None
    return Offing(enemy.label, gap(hull, theirs), gap(footprint(ship), theirs), off)


def _side_towards(ship: Ship, point: Point) -> Facing:
    """The side that the point lies furthest beyond."""
    pose = pose_of(ship)
    # Seen from a ship that heads north from the origin.
    right, ahead = offset(Pose(0, 0, -pose.heading), point[1] - pose.y, point[0] - pose.x)
    if abs(ahead) - ship.hull.length / 2 > abs(right) - ship.hull.beam / 2:
        return "bow" if ahead > 0 else "stern"
    return "starboard" if right > 0 else "port"
