"""Decides whether a unit is defending a hedge, a fence or a wall against an enemy."""

from shapely import LineString

from rules.board.geometry import offset
from rules.board.shapes import footprint, pose_of
from rules.board.unit_positions import terrain_of
from rules.combat.contact import face_in_contact, is_charging
from rules.combat.engagement import TOUCHING
from rules.core.state import State
from rules.core.units import Unit
from rules.data.land import FIELD


def defends_obstacle(state: State, unit: Unit, enemy: Unit) -> bool:
    """Return whether a unit is behind an obstacle that this enemy has not yet fought its way over.

    On the players' own map, a unit defends its front if it is listed as inside an obstacle.
    """
    last = enemy.last_round
    still_held = last and unit.id in last.enemies and not last.over_obstacle
    if enemy.flies or not (is_charging(state, enemy) or still_held):
        return False
    if unit.pose and enemy.pose:
        return _is_obstacle_between(state, unit, enemy)
    section = state.sections.get(unit.inside or 0)
    is_obstacle = section and section.kind in FIELD.ground.obstacles and section.fire != "burnt"
    return bool(is_obstacle) and face_in_contact(enemy, unit) in (None, "front")


def _is_obstacle_between(state: State, unit: Unit, enemy: Unit) -> bool:
    """Return whether an obstacle lies along at least half of the line where two units meet."""
    pose, (length, width) = pose_of(enemy), enemy.extent
    front = LineString([offset(pose, length / 2, side * width / 2) for side in (-1, 1)])
    meeting = front.intersection(footprint(unit).buffer(TOUCHING))
    standing = (part for part in terrain_of(state, FIELD.ground.obstacles) if part.fire != "burnt")
    lined = sum(
        meeting.intersection(footprint(part).buffer(FIELD.right_behind, join_style="mitre")).length
        for part in standing
    )
    return lined > 0 and lined >= meeting.length / 2
