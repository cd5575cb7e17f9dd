"""Whether a course has clear water."""

from shapely import Polygon

from rules.board.courses import Course
from rules.board.geometry import SKIN, gap, settled
from rules.board.shapes import (
    TABLE,
    fires_ahead,
    footprint,
    obstacles,
    placed_terrain,
    pose_of,
    solid,
)
from rules.core.pieces import Pose, Ship
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.words import inches
from rules.data.fire import FIRE


def poses_along(ship: Ship, course: Course) -> list[Pose]:
    """Where it starts, and where each leg leaves it."""
    poses = [pose_of(ship)]
    for leg in course:
        poses.append(leg.after(poses[-1], ship.extent))
    return poses


def waters_of(ship: Ship, course: Course) -> tuple[list[Polygon], Polygon]:
    """What each leg passes over, and where the hull ends."""
    *starts, end = poses_along(ship, course)
    swept = [leg.swept(pose, ship.extent) for leg, pose in zip(course, starts, strict=True)]
    return swept, solid(ship, settled(end))


def is_on_table(swept: list[Polygon], end: Polygon) -> bool:
    return all(map(TABLE.covers, (*swept, end)))


def why_blocked(
    state: State, ship: Ship, swept: list[Polygon], end: Polygon, warping: bool = False
) -> Refusal | None:
    blocking = list(obstacles(state, ship))
    for place, water in enumerate(swept, 1):
        for obstacle in blocking:
            if water.intersects(obstacle.shape):
                part = "hull" if warping else "bow"
                return Refusal(
                    f"{ship.label}'s {part} would run into {obstacle.name} on leg {place}. Stop "
                    "short or go round; `engage` can plot a course for you."
                )
    for obstacle in blocking:
        if end.intersects(obstacle.shape):
            return Refusal(
                f"{ship.label} would end on top of {obstacle.name}. Go a little further."
            )
    ahead = fires_ahead(state, ship)
    for fire in placed_terrain(state):
        # One warp may be too short to get clear of a fire that the ship is beside.
        beside = [end] if fire.fire == "burning" and not warping else []
        waters = [end, *swept] if fire in ahead else beside
        if any(gap(water, footprint(fire).buffer(SKIN)) <= FIRE.reach for water in waters):
            return Refusal(
                f"That takes {ship.label} within {inches(FIRE.reach)} of burning {fire.label}, "
                "where no ship may sail. Keep further off."
            )
    return None
