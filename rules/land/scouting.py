"""Works out where scouts may stand in set-up, outside their own deployment zone."""

import math
from collections.abc import Iterator, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.free_space import (
    MARGIN,
    Blocker,
    blocked_centres,
    blockers_for,
    centres_near,
    centres_within,
    deployment_zone_of,
    nearest_free_pose,
    toward_enemy,
)
from rules.board.geometry import gap, step
from rules.board.shapes import TABLE, distance, footprint, inner_footprint, placed_terrain, pose_of
from rules.board.sight import nearest_point
from rules.board.unit_positions import standing_at
from rules.core.characters import characters_with
from rules.core.pieces import Pose, Section, enemy_of
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.data.land import FIELD


def scouting_distance(unit: Unit) -> int:
    """Return the inches that a scout must keep from the enemy's zone and the enemy's scouts."""
    return min(effect.amount for _, effect in unit.rules.effects if effect.does == "scouts")


def characters_not_scouting(state: State, unit: Unit) -> list[Unit]:
    """Return the living characters with a unit who are not scouts."""
    joined = characters_with(state, unit)
    return [one for one in joined if one.models and not one.has_effect("scouts")]


def may_scout(state: State, unit: Unit) -> bool:
    """Return whether it is set-up, and a unit and every character with it are scouts."""
    return not state.turn and unit.has_effect("scouts") and not characters_not_scouting(state, unit)


def is_in_own_zone(state: State, unit: Unit) -> bool:
    return bool(deployment_zone_of(state, unit.side).covers(inner_footprint(unit)))


def is_out_scouting(state: State, unit: Unit) -> bool:
    """Return whether it is set-up, and this is a unit of scouts that stands outside its zone."""
    is_placed_scout = not state.turn and unit.has_effect("scouts") and unit.pose
    return bool(is_placed_scout and not is_in_own_zone(state, unit))


def is_place_allowed(state: State, unit: Unit) -> bool:
    """Return whether a unit stands in its zone or where it may scout, with room or without."""
    return is_in_own_zone(state, unit) or (
        may_scout(state, unit) and not scouting_faults(state, unit)
    )


def scouting_faults(state: State, unit: Unit) -> list[str]:
    """Return each condition for scouting that a unit's place fails, worded to follow "would"."""
    faults, enemy, least = [], enemy_of(unit.side), scouting_distance(unit)
    if not any(distance(unit, section) <= FIELD.touching for section in placed_terrain(state)):
        faults.append("touch no terrain")
    if (apart := gap(footprint(unit), deployment_zone_of(state, enemy))) <= least:
        faults.append(
            f"be {inches(apart)} from {enemy}'s zone" if apart else f"reach {enemy}'s zone"
        )
    return faults


def nearest_scouting_pose(
    state: State, unit: Unit, pose: Pose, blockers: Sequence[Blocker], terrain: Sequence[Section]
) -> Pose | None:
    """Return the nearest pose with this heading at which a scout touches some of this terrain."""
    heading, enemy_zone = pose.heading, deployment_zone_of(state, enemy_of(unit.side))
    touching = (
        centres_near(unit, heading, footprint(section), FIELD.touching / 2) for section in terrain
    )
    free = (
        shapely.union_all(list(touching))
        .intersection(centres_within(unit, heading, TABLE.buffer(-MARGIN)))
        .difference(centres_near(unit, heading, enemy_zone, scouting_distance(unit) + 2 * MARGIN))
    )
    if free.is_empty or (free := free - blocked_centres(unit, heading, blockers)).is_empty:
        return None
    return Pose(*nearest_point(shapely.Point(pose.centre), free), heading)


def nearest_allowed_pose(
    state: State, unit: Unit, pose: Pose, blockers: Sequence[Blocker], within: BaseGeometry
) -> Pose | None:
    """Return the nearest free pose that is `within` an area, or where the unit may scout."""
    found = [nearest_free_pose(unit, pose, blockers, within)]
    if may_scout(state, unit):
        found.append(nearest_scouting_pose(state, unit, pose, blockers, placed_terrain(state)))
    return min(filter(None, found), key=lambda at: math.dist(at.centre, pose.centre), default=None)


def scouting_places(state: State, unit: Unit) -> Iterator[tuple[str, Pose]]:
    """Yield the name of each piece of terrain that a unit may scout at, and a place for it there.

    The unit faces the enemy, in the middle of the piece, or behind an obstacle or a building.
    """
    if not may_scout(state, unit):
        return
    heading, terrain = toward_enemy(unit.side), placed_terrain(state)
    unit, blockers = standing_at(unit, Pose(0, 0, heading)), blockers_for(state, unit)
    for name in dict.fromkeys(section.piece for section in terrain):
        piece = [section for section in terrain if section.piece == name]
        middle = piece[len(piece) // 2]
        wanted = pose_of(middle).centre
        if middle.kind in (*FIELD.ground.obstacles, *FIELD.ground.impassable):
            wanted = step(wanted, heading + 180, (unit.extent.length + max(middle.extent)) / 2)
        if pose := nearest_scouting_pose(state, unit, Pose(*wanted, heading), blockers, piece):
            yield name, pose
