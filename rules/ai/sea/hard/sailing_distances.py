"""Estimates how far a ship must sail to a target, going round any island that is in the way."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules.ai.sea.hard.candidate_moves import Numbers, Poses, clockwise, is_crossed, shores
from rules.board.shapes import HEIGHT, WIDTH, land_shapes, obstacles, pose_of
from rules.core.state import State
from rules.sea.gunnery.aiming import Target

TABLE = shapely.box(0, 0, WIDTH, HEIGHT)
# Inches added to a way round that must pass a second corner, and to one that is blocked.
ANOTHER_CORNER, NO_WAY = 2, 12


def sailing_distances(state: State, poses: Poses, target: Target) -> Numbers:
    """Return the inches from each pose's bow to the target, with the first wheel."""
    goal, clearance = complex(*pose_of(target).centre), poses.extent.width / 2
    inches = _inches_to(poses, goal)
    for island in _islands(state, target):
        # The bow's line must clear the island by half of the ship's beam.
        outline = island.envelope.buffer(clearance, join_style="mitre")
        if not shapely.intersects_xy(outline, goal.real, goal.imag):
            behind = is_crossed(outline, poses.bows, np.full(len(inches), goal))
            if behind.any():
                round_it = _inches_round(outline, poses.only(behind), goal)
                inches[behind] = np.maximum(inches[behind], round_it)
    return inches - sum(target.extent) / 4


def _islands(state: State, target: Target) -> list[BaseGeometry]:
    """Return the land and terrain that a ship could go round, which a coast is not."""
    coasts = shores(tuple(land for land in land_shapes(state) if land.dwithin(TABLE.boundary, 1)))
    shapes = (obstacle.shape for obstacle in obstacles(state, target) if obstacle.kind != "ship")
    return [shape for shape in shapes if not coasts.dwithin(shape, 1)]


def _inches_round(outline: BaseGeometry, poses: Poses, goal: complex) -> Numbers:
    """Return the inches from each pose to a point, by the best of a rectangle's four corners."""
    corners = np.array(
        [complex(*xy) for xy in shapely.get_coordinates(outline.buffer(1).envelope)[:-1]]
    )
    is_hidden = is_crossed(outline, corners, np.full(len(corners), goal))
    room = TABLE.buffer(-poses.extent.width / 2)
    is_cramped = ~shapely.intersects_xy(room, corners.real, corners.imag)
    rests = np.abs(goal - corners) + ANOTHER_CORNER * is_hidden + NO_WAY * is_cramped
    ways = [
        _inches_to(poses, corner)
        + rest
        + NO_WAY * is_crossed(outline, poses.bows, np.full(len(poses.bows), corner))
        for corner, rest in zip(corners, rests, strict=True)
    ]
    return np.asarray(np.min(ways, axis=0))


def _inches_to(poses: Poses, point: complex) -> Numbers:
    lines = point - poses.bows
    wheeling = np.radians(np.abs(clockwise(poses.headings, lines))) * poses.extent.width
    return np.asarray(np.abs(lines) + wheeling)
