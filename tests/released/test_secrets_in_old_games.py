"""A game that was stored before there were secrets keeps them from its next order."""

import sqlite3
from contextlib import closing

import pytest

from rules import Dice, apply, sealed
from rules.core.secrets import StandingOrders
from rules.table.free_rolls import Roll
from rules.table.secrets import open_secrets, view_for
from tests.released.test_released import table_at


async def seated_states(stored, database):
    """Return each state of a released database in which a game has players and is not over."""
    async with table_at(stored, database) as table:
        with closing(sqlite3.connect(database)) as upgraded:
            listed = upgraded.execute("SELECT channel, number, version FROM games").fetchall()
        states = [
            (await table.dispatcher.store.games.at(channel, number, version)).state
            for channel, number, last in listed
            for version in range(1, last + 1)
        ]
    return [state for state in states if state.seats and not state.result]


@pytest.mark.parametrize("stored", ["format-1/games.sqlite", "format-2/games.sqlite"])
async def test_the_next_order_hides_the_secrets_and_loses_none(stored, database):
    hid_in_set_up = 0
    for old in await seated_states(stored, database):
        new, _ = apply(old, Roll("d6"), Dice(sealed("seed", "")), old.seats[0].player)
        whole, public = open_secrets(new), view_for(new, None)
        assert (whole.units, whole.platforms) == (old.units, old.platforms)
        for side in {seat.side for seat in old.seats}:
            units = [unit for unit in public.units.values() if unit.side == side]
            assert all(StandingOrders.of(unit) == StandingOrders() for unit in units)
            if old.mapped and not old.turn:
                assert not any(piece.pose for piece in public.pieces_of(side))
                hid_in_set_up += any(piece.pose for piece in old.pieces_of(side))
    assert hid_in_set_up
