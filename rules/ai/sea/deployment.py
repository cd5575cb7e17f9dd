"""Adjusts the computer's deployment at sea."""

from collections.abc import Iterator

from rules.board.geometry import offset, round_measurement
from rules.board.positions import write_heading, write_position
from rules.board.shapes import inner_footprint, obstacles, pose_of
from rules.core.pieces import Pose, Ship
from rules.core.state import State
from rules.data.sea import BEARINGS
from rules.sea.fleets.deployment import Deploy, sea_deployment_zone

DEPLOYMENT_ANGLE = 20  # degrees by which a ship with guns on one side is angled
WHEELING_ROOM = 2  # inches that an angled ship needs clear around it


def angled_deployment(state: State, ship: Ship) -> Iterator[Deploy]:
    """Angle a ship whose guns are all on one side, so that one move brings them to bear."""
    facings, start = {gun.facing for gun in ship.guns}, pose_of(ship)
    ahead = BEARINGS["east" if ship.side == "Red" else "west"]
    if facings not in ({"port"}, {"starboard"}) or start.heading != ahead:
        return
    x, y = (round_measurement(coordinate) for coordinate in offset(start, -1))
    pose = Pose(
        x, y, (ahead + (DEPLOYMENT_ANGLE if facings == {"port"} else -DEPLOYMENT_ANGLE)) % 360
    )
    shape = inner_footprint(ship, pose)
    crowded = any(
        shape.dwithin(obstacle.shape, WHEELING_ROOM) for obstacle in obstacles(state, ship)
    )
    if sea_deployment_zone(state, ship.side).covers(shape) and not crowded:
        yield Deploy(ship.id, write_position(pose), write_heading(pose.heading))
