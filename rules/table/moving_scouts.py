"""Moves scouts whose places have become illegal, during set-up or when both armies are shown."""

from rules.board.free_space import (
    MARGIN,
    Blocker,
    blockers_for,
    deployment_zone_of,
    nearest_free_pose,
    why_no_room,
)
from rules.board.shapes import distance, pose_of
from rules.board.unit_positions import as_placed_on_map, placed_units
from rules.core.orders import Event, Play
from rules.core.pieces import SIDES, Pose, Section, Side, enemy_of
from rules.core.state import State
from rules.core.units import Unit
from rules.land.deployment import UnitDeployed, move_or_lift
from rules.land.scouting import (
    is_out_scouting,
    is_place_allowed,
    nearest_allowed_pose,
    scouting_distance,
)
from rules.table.roll_off import roll_off


class ScoutsRecalled(Event):
    """A unit could no longer scout where it stood, and went back to its zone."""

    pictured = "on a land map"
    rules = ("scouting",)

    unit: str
    pose: Pose | None  # None if its zone had no room


class ScoutsParted(Event):
    """The sides' scouts were too close together, so the loser of a roll-off moved theirs."""

    rules = ("scouting",)

    faces: tuple[tuple[int, int], ...]  # Red's, then Blue's
    winner: Side
    moved: tuple[str, ...]


class ScoutsMadeRoom(Event):
    """These scouts had no room once both armies were shown, and moved to the nearest place."""

    rules = ("scouting",)

    moved: tuple[str, ...]


def recall_scouts(play: Play, before: State) -> None:
    """Send back to their zone the scouts whose places this order has made illegal.

    The referee may put them anywhere, and so may anyone at an open table.
    """
    if play.state.is_open or any(isinstance(event, UnitDeployed) for event in play.events):
        return
    for unit in _scouts_out(play.state):
        state, old = play.state, before.units.get(unit.id)
        if not (old and as_placed_on_map(before, old)) or _may_stay(state, unit):
            continue
        if old.joined or _may_stay(before, old):
            zone = deployment_zone_of(state, unit.side)
            pose = nearest_free_pose(unit, pose_of(unit), blockers_for(state, unit), zone)
            play.tell(ScoutsRecalled(unit.name, pose), move_or_lift(play, unit, pose))


def _may_stay(state: State, unit: Unit) -> bool:
    """Return whether a unit's place is allowed, and clear of impassable or burning terrain."""
    terrain = (one for one in blockers_for(state, unit) if isinstance(one.piece, Section))
    return is_place_allowed(state, unit) and not why_no_room(unit, pose_of(unit), terrain)


def part_scouts(play: Play) -> None:
    """Move the scouts who are too near the enemy's, after a roll-off, and any who have no room."""
    too_near = [unit for unit in _scouts_out(play.state) if _is_near_enemy_scouts(play.state, unit)]
    if too_near:
        faces, winner = roll_off(play, "scouts")
        losers = [_move_clear(play, unit) for unit in too_near if unit.side != winner]
        play.tell(ScoutsParted(faces, winner, tuple(unit.name for unit in losers)), *losers)
    crowded = [
        _move_clear(play, unit)
        for unit in _scouts_out(play.state)
        if why_no_room(unit, pose_of(unit), blockers_for(play.state, unit))
    ]
    if crowded:
        play.tell(ScoutsMadeRoom(tuple(unit.name for unit in crowded)), *crowded)


def _scouts_out(state: State, sides: tuple[Side, ...] = SIDES) -> list[Unit]:
    """Return these sides' scouts who stand outside their zones."""
    return [
        unit for unit in placed_units(state) if unit.side in sides and is_out_scouting(state, unit)
    ]


def _scouts_to_avoid(state: State, unit: Unit) -> list[tuple[Unit, int]]:
    """Return each unit of enemy scouts outside its zone, with the inches to keep from it."""
    enemies = _scouts_out(state, (enemy_of(unit.side),))
    return [(enemy, max(map(scouting_distance, (unit, enemy)))) for enemy in enemies]


def _is_near_enemy_scouts(state: State, unit: Unit) -> bool:
    return any(distance(unit, enemy) <= least for enemy, least in _scouts_to_avoid(state, unit))


def _move_clear(play: Play, unit: Unit) -> Unit:
    """Move scouts to the nearest legal place that is far enough from the enemy's scouts."""
    state = play.state
    blockers = blockers_for(state, unit)
    blockers += (Blocker(enemy, least + MARGIN) for enemy, least in _scouts_to_avoid(state, unit))
    zone = deployment_zone_of(state, unit.side)
    return move_or_lift(
        play, unit, nearest_allowed_pose(state, unit, pose_of(unit), blockers, zone)
    )
