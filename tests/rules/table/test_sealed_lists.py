"""Sealed lists: locking them, showing them, and what may change before and after."""

import pytest

from rules.core.players import Player
from rules.table.locking_lists import ListLocked
from rules.table.secrets import view_for
from rules.table.showing_lists import ListsShown

ANA, BEN = Player("ana", "ana"), Player("ben", "ben")


def seated(game, opening):
    game(opening)
    game("/game option sealed-lists on", by="ana")
    game("/game join Red", by="ana")
    game("/game join Blue", by="ben")
    return game


@pytest.fixture(params=["map:true", "map:false"])
def sea(game, request):
    seated(game, f"/game new sea points:500 {request.param}")
    game("/ship add frigate Hawk", by="ana")
    game("/ship add frigate Dove", by="ben")
    return game


def lock_both(game):
    game("/game ready", by="ana")
    return game("/game ready", by="ben")


def test_both_fleets_are_shown_only_when_the_second_is_locked(sea):
    assert sea("/game ready", by="ana").event(ListLocked).waiting == (BEN,)
    assert [ship.name for ship in view_for(sea.stored, BEN).ships.values()] == ["Dove"]
    shown = sea("/game ready", by="ben").event(ListsShown)
    assert [[ship.ship for ship in force.ships] for force in shown.forces] == [
        ["R1 Hawk"],
        ["B1 Dove"],
    ]
    assert [ship.pose for ship in view_for(sea.stored, None).ships.values()] == [None, None]
    assert not sea.state.turn and not any(seat.ready for seat in sea.state.seats)
    lock_both(sea)
    assert sea.state.turn == 1
