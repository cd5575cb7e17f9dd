"""Sealed lists: locking them, showing them, and what may change before and after."""

import pytest

from rules.core.players import Player
from rules.core.state import State
from rules.table.consent import ConsentAsked
from rules.table.locking_lists import ListLocked, LocksOpened
from rules.table.prayer import PrayerPlanned
from rules.table.random_terrain import BattlefieldLaid
from rules.table.seats import BecomeReferee
from rules.table.secrets import view_for
from rules.table.showing_lists import ListsShown
from rules.table.switches import FleetRepriced, OptionSet
from rules.table.turns import EndTurn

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


@pytest.fixture(params=["map:true", "map:false"])
def land(game, request):
    seated(game, f"/game new land {request.param}")
    game("/unit add Spears 10", by="ana")
    game("/unit add Orcs 10", by="ben")
    return game


def is_secret(outcome):
    return all(event.audience for event in outcome.all_events)


def test_locking_needs_a_legal_fleet_or_an_army(game):
    seated(game, "/game new sea").refuses("/game ready", "0 points", by="ana")
    game.stored = State()
    seated(game, "/game new land").refuses("/game ready", "no army", by="ana")


def test_a_locked_list_can_change_but_must_stay_legal(sea):
    sea("/game ready", by="ana")
    sea.refuses("/game ready", "locked already", by="ana")
    sea.refuses("/ship remove Hawk", "must stay legal", by="ana")
    assert is_secret(sea("/ship add sloop Wren", by="ana"))
    assert len(sea("/game ready", by="ben").event(ListsShown).forces[0].ships) == 2


def test_a_fleet_made_illegal_by_an_allys_ships_is_not_shown(sea):
    sea("/game join Red", by="cleo")
    sea("/fleet preset", by="cleo")
    lock_both(sea)
    assert sea("/game leave", by="cleo").event(LocksOpened).players == (ANA,)
    assert sea.stored.lists_are_sealed and not view_for(sea.stored, None).ships


def test_a_switch_unlocks_everyone_and_reprices_in_private(sea):
    sea("/game ready", by="ana")
    outcome = sea("/game option sea-prices on", by="ana")
    assert outcome.event(LocksOpened).players == (ANA,)
    assert outcome.event(FleetRepriced).audience == ("ana",)
    assert not outcome.event(OptionSet).audience


def test_shown_fleets_are_fixed_until_the_other_side_allows_unsealing(sea):
    lock_both(sea)
    for change in ("/ship add sloop Wren", "/ship remove Hawk"):
        sea.refuses(change, "fixed", by="ana")
    sea("/game option declarations trusted", by="ana")
    assert sea("/game option sealed-lists off", by="ana").events(ConsentAsked)
    sea.refuses("/ship add sloop Wren", "fixed", by="ana")
    sea.allow()
    sea("/ship add sloop Wren", by="ana")
    sea("/game option sealed-lists on", by="ana")
    assert not view_for(sea.stored, None).ships


def test_unsealing_waits_for_allow_and_does_not_turn_a_lock_into_ready(sea):
    sea("/game ready", by="ben")
    sea("/game option sealed-lists off", by="ana")
    assert not view_for(sea.stored, None).ships
    sea.allow()
    assert len(view_for(sea.stored, None).ships) == 2
    assert not any(seat.ready for seat in sea.state.seats)


def test_shown_armies_are_fixed_but_orders_and_rules_stay_free(land):
    lock_both(land)
    for change in ("/unit add Bows 5", "/unit set Spears models:20", "/unit set Orcs models:2"):
        land.refuses(change, by="ana")
    land("/unit set Spears reaction:flee", by="ana")
    land('/rule define "Old Oath" stubborn', by="ana")
    lock_both(land)
    assert land.state.turn == 1


def test_leaving_and_rejoining_does_not_free_a_shown_force(land):
    lock_both(land)
    land("/game leave", by="ana")
    land("/game join Red", by="ana")
    land.refuses("/unit add Bows 5", "fixed", by="ana")


def test_each_side_keeps_its_own_meaning_of_a_name(land):
    for player, effects in (("ana", "+1 S"), ("ben", "+1 T")):
        assert is_secret(land(f'/rule define Oath "{effects}"', by=player))
        land("/unit add Guard 5 traits:Oath", by=player)
    meant = [unit.own_rules[0][1] for unit in land.state.units.values() if unit.own_rules]
    lock_both(land)
    assert land.unit("Guard").own_rules == (("Red Oath", meant[0]),)
    assert land.unit("Blue Guard").own_rules == (("Oath", meant[1]),)
    assert land.state.own_rules == {"Red Oath": meant[0], "Oath": meant[1]}


def test_each_side_keeps_its_own_gun(sea):
    for player, strength in (("ana", 8), ("ben", 5)):
        for _ in range(2):  # the second time changes nothing, and must tell nothing
            assert is_secret(
                sea(f"/fleet define-gun carronade ball 12 {strength} D3 40", by=player)
            )
        sea('/ship add sloop Wren "1 carronade bow"', by=player)
    lock_both(sea)
    guns = [sea.ship(name).guns[0].machine for name in ("Wren", "Blue Wren")]
    assert [sea.state.machines[gun].strength for gun in guns] == [8, 5]


def test_a_rule_that_both_sides_know_cannot_change_while_lists_are_sealed(game):
    game.play('/game new land\n/rule define Oath "+1 S"\n/game option sealed-lists on\n/game join')
    game.refuses('/rule define Oath "+1 T"', "another name")


def test_a_prayer_is_sealed_with_its_list(land):
    land('/unit add Knights 5 traits:"knights vow"', by="ana")
    for _ in range(2):
        assert is_secret(land("/army pray false", by="ana"))
    assert not view_for(land.stored, BEN).not_praying
    assert not lock_both(land).event(PrayerPlanned).prays


def test_terrain_is_public_although_it_moves_a_sealed_army(game):
    seated(game, "/game new land points:1000 map:true")("/army preset", by="ana")
    assert not game("/terrain random", by="ana").event(BattlefieldLaid).audience


def test_a_forced_start_shows_the_lists(land):
    land("/game ready", by="ana")
    land(BecomeReferee(), by="cleo")
    assert land(EndTurn(force=True), by="cleo").events(ListsShown)
    assert land.state.turn == 1 and len(view_for(land.stored, None).units) == 2


def test_a_convoy_outlives_its_escorts_sealed_list(game):
    game("/game new convoy")
    convoy, side = list(game.state.ships), game.state.convoy.side
    game.play(f"/game option sealed-lists on\n/game join {side}\n/fleet preset\n/game leave")
    assert list(game.state.ships) == convoy
    assert all(ship.pose for ship in game.state.ships.values())
