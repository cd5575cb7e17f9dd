"""Hits on war machines, their crews and chariots' passengers, with the sixth edition's numbers."""

import pytest

from rules.combat.attack_numbers import Attack
from rules.combat.hit_odds import Attacks, mean_wounds_by_id
from rules.core.refusal import Refusal
from rules.land.unit_choices import units_to_join

GUN = "models:3 width:3 weapon:cannon"
ARCHERS = "models:5 width:5 weapon:bow"
CHARIOT = 'profile:"8 3 3 5 5 4 3 1 7" traits:chariot width:1'
LORD = '/unit add Lord side:Blue with:Horde profile:"4 6 6 4 4 3 6 4 9"'
SHOOT = "/unit shoot Guard Horde range:10"
CHARGE = "/unit fight Guard Horde charging:true"


@pytest.mark.parametrize(("who", "machine_wounded", "crew"), [(4, 1, 3), (5, 0, 2)])
def test_a_hit_falls_on_the_crew_on_a_five(game, list_units, who, machine_wounded, crew):
    list_units("", GUN)
    game("/unit hit Horde hits:1 strength:6", f"who:{who} wound:6")
    gun = game.unit("Horde")
    assert (gun.machine_wounded, gun.models) == (machine_wounded, crew)


def test_a_machine_has_toughness_seven_and_none_of_its_crews_saves_or_rules(game, list_units):
    list_units("", f'{GUN} armour:2 ward:4 traits:"regeneration, flammable"')
    result = game("/unit hit Horde hits:1 strength:6 flaming:true", "who:1 wound:5")
    assert result.roll("wound").needs == 5
    assert not any(map(result.rolls, ("armour", "ward", "regenerate")))
    assert game.unit("Horde").machine_wounded == 1


def test_arrows_cannot_wound_a_machine(game, list_units):
    list_units(ARCHERS, GUN)
    result = game(SHOOT, "hit:6 who:1")
    assert (result.dice("who"), result.rolls("wound")) == (5, [])


def test_three_wounds_destroy_a_machine_and_leave_its_crew(game, list_units):
    list_units("", GUN)
    game("/unit hit Horde hits:1 strength:10 wounds:2", "who:1 wound:6")
    assert game.unit("Horde").has_machine
    game("/unit hit Horde hits:1 strength:10 wounds:2", "who:1 wound:6 panic:1,1")
    assert (game.unit("Horde").machine_lost, game.unit("Horde").models) == ("destroyed", 3)
    assert not game("/unit hit Horde hits:1 strength:3", "wound:1").rolls("who")


def test_a_machine_burns_as_one_model_of_toughness_seven(game, list_units):
    list_units(GUN)
    result = game("/fire hits unit:Guard inside:1", "hits:3 wound:1,1,6,6")
    assert [roll.needs for roll in result.rolls("wound")] == [2, 6]
    assert (game.unit("Guard").machine_wounded, game.unit("Guard").models) == (2, 3)


@pytest.mark.parametrize(
    ("orders", "dice", "fate"),
    [
        ("pursue:false", "hit:1 break:6,6 restrain:1,1 flee:6,6", "spiked"),
        ("pursue:false", "hit:6 wound:6", "spiked"),
        ("reaction:hold", "hit:1 break:6,6 flee:6,6 pursue:1,1", None),
        ("reaction:hold", "hit:6 wound:6 pursue:1,1", None),
        ("pursue:false", "hit:1 break:1,1", None),
    ],
)
def test_a_winner_who_stays_spikes_a_beaten_crews_machine(game, list_units, orders, dice, fate):
    list_units("models:10 width:5", GUN, f"/unit set Guard {orders}")
    result = game(CHARGE, dice)
    assert not result.rolls("who")
    assert (game.unit("Horde").machine_lost, game.unit("Horde").machine_wounded) == (fate, 0)


@pytest.mark.parametrize(
    ("own", "chariots", "needs"), [("", "", 5), ("armour:5", "armour:4", 3), ("", "armour:3", 3)]
)
def test_a_passenger_is_hit_on_a_six_and_has_the_better_save(
    game, list_units, own, chariots, needs
):
    list_units(ARCHERS, f"{CHARIOT} {chariots}", f"{LORD} {own}")
    result = game(SHOOT, "hit:6 who:6,5,5,5,5 wound:6,1,1,1,1 armour:1")
    assert result.roll("armour").needs == needs
    assert (game.unit("Lord").wounded, game.unit("Horde").wounded) == (1, 0)


@pytest.mark.parametrize(("strength", "wounded"), [(7, 1), (6, 0)])
def test_only_strength_seven_throws_a_passenger(game, list_units, strength, wounded):
    list_units("", CHARIOT, LORD)
    result = game(f"/unit hit Horde hits:4 strength:{strength}", "wound:6")
    assert (game.unit("Horde").models, game.unit("Lord").wounded) == (0, wounded)
    assert [roll.needs for roll in result.rolls("wound")[1:]] == [3] * wounded


def test_the_odds_share_hits_between_machine_and_crew(game, list_units):
    list_units("", GUN)
    gun = game.unit("Horde")
    odds = mean_wounds_by_id(game.state, gun, [Attacks(1, Attack(4))])
    assert odds == {gun.id: pytest.approx(4 / 6 * 1 / 6 + 2 / 6 * 4 / 6)}


def test_the_odds_count_a_passengers_hits_and_his_crash(game, list_units):
    list_units("", CHARIOT, LORD)
    chariot, lord = game.unit("Horde"), game.unit("Lord")
    odds = mean_wounds_by_id(game.state, chariot, [Attacks(1, Attack(7))])
    destroyed = 5 / 6 * 5 / 6
    assert odds[chariot.id] == pytest.approx(4 * destroyed)
    assert odds[lord.id] == pytest.approx(1 / 6 * 5 / 6 + destroyed * 4 / 6)


@pytest.mark.parametrize(("who", "slain", "strength"), [(6, "rider", 4), (1, "monster", 1)])
def test_the_survivor_of_rider_and_monster_has_its_own_strength(
    game, list_units, who, slain, strength
):
    profiles = "4 6 6 4 4 3 6 4 9 / 6 5 0 5 5 4 5 4 7"
    list_units(
        "", f'profile:"{profiles}" traits:rides-large-monster', "/unit set Horde unit-strength:5"
    )
    game("/unit hit Horde hits:1 strength:10 wounds:6", f"who:{who} wound:6 monster:1,1")
    assert (game.unit("Horde").slain_part, game.unit("Horde").unit_strength) == (slain, strength)


async def test_the_reply_says_that_a_chariot_is_destroyed_and_then_who_is_thrown(table, field):
    await field("", CHARIOT, LORD)
    text = (await table("/unit hit Horde hits:1 strength:7", "6 6")).text
    assert text.index("destroyed") < text.index("Lord is thrown from the chariot, and goes on foot")


def test_a_crew_test_for_panic_when_their_machine_is_destroyed_and_not_for_losses(game, list_units):
    list_units("", GUN)
    assert not game("/unit hit Horde hits:1 strength:6", "who:5 wound:6").rolls("panic")
    game("/unit hit Horde hits:3 strength:6", "who:1 wound:6 panic:6,6 flee:1,1")
    assert game.unit("Horde").fleeing


def test_a_crew_without_a_machine_may_charge_but_not_fire(game, list_units):
    list_units(GUN, "models:5 width:5", "/unit set Guard wounds:0")
    with pytest.raises(Refusal, match="its machine has been destroyed"):
        game(SHOOT)
    game("/unit charge Guard Horde distance:4")
    assert game.unit("Guard").contacts


@pytest.mark.parametrize(
    ("correction", "wounded", "lost"),
    [("wounds:2", 1, None), ("weapon:cannon", 0, None), ("models:2", 3, "destroyed")],
)
def test_a_machine_can_be_put_right(game, list_units, correction, wounded, lost):
    list_units(GUN, "", "/unit set Guard wounds:0", f"/unit set Guard {correction}")
    assert (game.unit("Guard").machine_wounded, game.unit("Guard").machine_lost) == (wounded, lost)


@pytest.mark.parametrize(
    ("troops", "barred", "allowed", "reason"),
    [
        ("skirmisher", "cavalry", "hatred", "on foot may join skirmishers"),
        ("swarm", "hatred", "unbreakable", "Only an unbreakable character"),
    ],
)
def test_only_some_characters_may_join(game, list_units, troops, barred, allowed, reason):
    list_units(f"models:5 traits:{troops}", "", f'/unit add Lord traits:"character, {barred}"')
    assert not units_to_join(game.state, game.unit("Lord"))
    with pytest.raises(Refusal, match=reason):
        game("/unit set Lord with:Guard")
    game(f"/unit set Lord with:Guard traits:{allowed}")
    assert game.unit("Lord").joined == game.unit("Guard").id


async def test_replies_show_a_machines_wounds_and_fate(table, field):
    await field("", GUN)
    text = (await table("/unit hit Horde hits:2 strength:6", "1 5 6 6")).text
    assert "Hits strike Horde: the machine damaged; 1 slain" in text
    assert "Machine or crew (1 5, the crew on 5+)" in text
    assert "machine at 2/3 wounds" in (await table("/unit show Horde")).text
    text = (await table("/unit hit Horde hits:2 strength:6", "1 1 6 6 1 1")).text
    assert "Hits strike Horde: the machine destroyed\n" in text
    assert "machine destroyed" in (await table("/unit show Horde")).text
