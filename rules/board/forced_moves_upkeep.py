"""Keeping the map true after whatever an order has changed."""

from collections.abc import Collection

from rules.board.free_space import bars, nearest_room
from rules.board.shapes import placed_terrain, pose_of
from rules.board.unit_positions import on_field, placed_units, put_down, standing_at, surveyed
from rules.core.characters import ashore, host_of
from rules.core.orders import Play
from rules.core.pieces import Pose
from rules.core.state import State
from rules.core.units import Unit


def survey(play: Play, before: State) -> None:
    def lie(state: State) -> object:
        return [(each.id, each.pose, each.burns) for each in placed_terrain(state)]

    for unit in ashore(play.state):
        host, old = host_of(play.state, unit), before.units.get(unit.id)
        if unit.front and host.id != unit.id:
            play.change(unit, front=None, position="ground", inside=None, beside=())
        elif not unit.front and host.id == unit.id and old and (was := on_field(before, old)):
            take_place(play, unit, pose_of(was))
    reshaped = lie(before) != lie(play.state)
    for unit in placed_units(play.state):
        if reshaped or before.units.get(unit.id) != unit:
            play.add(surveyed(play.state, unit))


def take_place(play: Play, character: Unit, pose: Pose, fighting: Collection[int] = ()) -> None:
    """Stand a character where his unit was, or as near as there is room."""
    alone = standing_at(play.fresh(character), pose)
    put_down(play, character, nearest_room(alone, pose, bars(play.state, alone, fighting)) or pose)
