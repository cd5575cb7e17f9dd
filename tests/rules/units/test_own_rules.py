"""A table's own rules reach the units that name them, and are rolled like any other."""

import pytest

from rules.armies.importing import MusterArmy, read_army
from rules.armies.own_definitions import DefinitionsBrought, write_army
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal
from rules.land.close_combat import Fought
from rules.record import replace
from rules.table.set_up import ReadyWithdrawn
from rules.units.own_rules import DefineRule, RuleDefined
from rules.units.prices import unit_points
from rules.units.rule_states import rule_states

ARMIES = """/army import text:"5 Reavers, Red Mist, Mainstay Folk, Handshake" side:Red
    /army import text:"5 Spears, red  mist; 5 Guards" side:Blue"""
SET_UP = """/game new land points:1000
    /weather set Clear
    /game join Red
    /army import text:"10 Sappers, Flask, 100 points"
    as ben
    /game join Blue
    /army import text:"20 Orcs (140 points)"
    /game ready
    as ana"""
FLASK = '/rule define Flask "attack: D6 S4, range 12, once a battle"'
FIGHT = "/unit fight Reavers Guards charging:true"


def test_a_definition_reaches_every_unit_that_names_it_until_it_is_removed(game):
    game.play(ARMIES)
    before = dict(game.state.units)
    event = game('/rule define "RED MIST" "+1 S"').event(RuleDefined)
    assert event.units == ("Reavers", "Spears")
    game('/rule define "mainstay folk" "no effect"')
    states = rule_states(game.unit("Reavers"))
    assert (states.applied, states.no_effect) == ((event.name,), ("Mainstay Folk",))
    assert states.left == ("Handshake",)
    game.play("/rule remove mainstay\n/rule remove mist")
    assert set(game.unit("Reavers").notes) == set(before[game.unit("Reavers").id].notes)
    assert game(FIGHT, "hit:6 wound:1 break:1,1").roll("wound", "Reavers").needs == 4


@pytest.mark.parametrize(
    ("effects", "purpose", "by", "needs"),
    [
        ("+1 S when charging", "wound", "Reavers", 3),
        ("+1 S unless charging", "wound", "Reavers", 4),
        ("+1 WS", "hit", "Reavers", 3),
        ("+1 T", "wound", "Guards", 5),
        ("-1 to be hit in a fight", "hit", "Guards", 5),
        ("-1 to be hit against shooting", "hit", "Guards", 4),
        ("+1 to hit against undead", "hit", "Reavers", 4),
    ],
)
def test_a_definition_changes_the_dice(game, effects, purpose, by, needs):
    game.play(f'/rule define "Red Mist" "{effects}"\n{ARMIES}')
    assert game(FIGHT, "hit:6 wound:1 break:1,1").roll(purpose, by).needs == needs


def test_an_own_rule_is_named_in_the_combat_result(game):
    game.play(f'/rule define "Red Mist" "+2 combat result"\n{ARMIES}')
    fight = game(FIGHT, "hit:1 break:1,1").event(Fought).fight
    assert (fight.scores[0], fight.special_rules) == ({"wounds": 0, "Red Mist": 2}, ("Red Mist",))


def test_an_own_rule_may_be_given_as_a_trait(game):
    game('/rule define "Salt, Iron and Rowan" "causes fear"')
    game('/unit add Guard 5 traits:"stubborn, salt, iron and rowan"')
    assert set(game.unit("Guard").rules) == {"stubborn", "Salt, Iron and Rowan", "fear"}
    game("/unit set Guard traits:stubborn")
    assert (set(game.unit("Guard").rules), game.unit("Guard").notes) == ({"stubborn"}, ())


def test_a_definition_replaces_a_built_in_item_but_no_core_rule(game):
    game.play(f'{ARMIES}\n/unit set Reavers traits:"war banner"')
    game('/rule define "War Banner" "+3 combat result"')
    assert game.unit("Reavers").rules["war banner"].effects[0].amount == 3
    game('/rule remove "war banner"')
    assert game.unit("Reavers").traits == ("war banner",)
    for name in ("Fear", "causes fear", "halberd", "ranks"):
        game.refuses(f'/rule define "{name}" "+1 S"', "core rules")


def test_a_mistyped_name_is_pointed_out(game):
    game.play(ARMIES)
    assert game('/rule define Handshak "+1 S"').event(RuleDefined).similar == ("Handshake",)


def test_a_riders_own_rule_does_not_protect_his_monster(game):
    game('/rule define Charm "ward 2+"')
    rider = "4 5 3 4 4 3 5 3 9, mount 6 5 0 5 5 5 3 4 7"
    game(f'/unit add Lord profile:"{rider}" traits:"rides-large-monster, Charm"')
    game("/unit add Bows 1 side:Blue weapon:crossbow")
    on_monster = game("/unit shoot Bows Lord range:5", "hit:6 who:1 wound:6")
    assert not on_monster.rolls("ward")


def test_a_definition_in_set_up_takes_back_the_other_sides_ready(game):
    game.play(SET_UP)
    assert game('/rule define Unused "+1 S"').event(ReadyWithdrawn).changed == ("rules",)


def test_after_set_up_a_change_waits_for_allow_even_in_the_enemys_turn(game):
    game.play(f"{SET_UP}\n{FLASK}\n/game ready\nas ben\ndice 6 1\n/game ready")
    agreed = game.state.own_rules
    for by, command in (("ana", '/rule define Flask "+5 S"'), ("ben", "/rule remove Flask")):
        game(command, by=by)
        assert (game.state.own_rules, game.state.requests[-1].motion.by.id) == (agreed, by)
    game.allow()
    assert (game.state.own_rules, game.unit("Sappers").notes) == ({}, ("Flask",))


def test_changing_a_definition_does_not_give_back_a_spent_rule(game):
    game.play(f'{FLASK}\n/army import text:"10 Sappers, Flask"\n/unit add Orcs 20 side:Blue')
    game.play("/turn next\n/unit use Sappers Flask Orcs\n/turn next\n/turn next")
    game('/rule define Flask "attack: D6 S5, range 12, once a battle"')
    game.refuses("/unit use Sappers Flask Orcs", "has used Flask")


def test_an_export_carries_the_definitions_that_its_army_uses(game):
    game.play(f'{ARMIES}\n/rule define "Red Mist" "+1s on the charge"\n{FLASK}')
    army = [game.unit("Reavers")]
    lines = write_army(game.state, army)
    assert lines[1:] == ['rule "Red Mist": +1 Strength when charging']
    for joiner in ("\n", "; "):
        elsewhere = type(game)()
        elsewhere(MusterArmy(read_army(joiner.join(lines), elsewhere.state)))
        assert [replace(elsewhere.unit("Reavers"), id=army[0].id)] == army


def test_a_list_does_not_change_a_definition_that_the_game_has(game):
    game('/rule define Charm "ward 6+"')
    listing = read_army('5 Guards, Charm\nrule "charm": ward 2+', game.state)
    assert game(MusterArmy(listing)).event(DefinitionsBrought).overruled == (("Charm", "ward 6+"),)
    assert game.unit("Guards").rules["Charm"].about == "ward 6+"


def test_a_faulty_definition_refuses_its_list(game):
    with pytest.raises(Refusal, match=r"Line 2.*luck.*Nothing was added"):
        read_army('5 Guards, Charm\nrule "Charm": +1 luck', game.state)


def test_a_game_holds_only_so_many_rules(game):
    for number in range(LIMITS.own_rules):
        game(DefineRule(f"Rule {number}", "no effect"))
    game.refuses(DefineRule("One more", "no effect"), "at most 60")


def test_a_definition_replaces_a_rule_that_comes_with_another(game):
    game('/army import text:"6 Knights, cavalry, grail vow" side:Red')
    before = game.unit("Knights")
    event = game('/rule define "lance formation" "+1 combat result"').event(RuleDefined)
    assert event.units == ("Knights",)
    assert game.unit("Knights").rules["lance formation"].about == event.effects
    game('/rule define "bretonnian knight" "no effect"')
    assert "lance formation" not in game.unit("Knights").rules
    assert "blessing of the lady" not in game.unit("Knights").rules
    game.play('/rule remove "bretonnian knight"\n/rule remove "lance formation"')
    assert game.unit("Knights") == before


def test_an_own_rule_costs_a_squad_what_the_same_profile_and_save_would(game):
    game.play('/game new sea rules:club\n/rule define Mist "+2 S, ward 5+"\n/ship add frigate Tern')
    game('/unit add Ruled 2 aboard:Tern traits:Mist profile:"4 3 3 3 3 1 3 1 7"')
    game('/unit add Born 2 aboard:Tern ward:5 profile:"4 3 3 5 3 1 3 1 7"')
    ruled, born = (unit_points(game.state, game.unit(name)) for name in ("Ruled", "Born"))
    assert ruled == born
