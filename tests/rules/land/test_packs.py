"""Packs of beasts with their handlers: who is hit, who strikes, and the loss of the handlers."""

import pytest

from rules import State
from rules.armies.typed.lists import read_typed_list
from rules.combat.attack_numbers import Attack
from rules.combat.fight_odds import fight_odds
from rules.combat.hit_odds import Attacks, mean_wounds_by_id
from rules.combat.panic import PanicTested
from rules.core.scenario import Scenario
from rules.land.charge_forecast import fight_after_charge
from rules.land.charges import UnitCharge
from rules.land.close_combat import Fought
from rules.land.psychology import StupidityTested
from rules.land.unruly_troops import RanWild
from rules.record import replace
from rules.table.rematch import OpenOnTerms
from tests.rules.armies.lists import as_xml, models, pick, read, roster, row, unit

KEEPER = "6 3 3 3 3 1 4 1 5"
HANDLERS = f"3: {KEEPER} / armour 6+ / whip"
BRUTE = 'profile:"6 3 0 5 4 3 3 3 5" unit-strength:3 traits:"mixed units, loss of packmaster ogres"'
RAT = 'profile:"6 3 0 3 3 1 4 1 3" traits:"mixed units, loss of packmaster rats"'
MISS = "hit:1 break:1"


@pytest.fixture
def pack(game):
    def pack(beasts, foe="20 width:6", *more):
        game(f"/unit add Pack {beasts}")
        game(f'/unit handlers Pack "{HANDLERS}"')
        game.play("\n".join((f"/unit add Foe side:Blue {foe}", *more, "/turn next")))

    return pack


def strikes(result):
    return result.event(Fought).fight.attacks


def attacks(result, name="Pack"):
    """Return how many attacks a unit's own models made, and how many its handlers did."""
    own = [one for one in strikes(result) if one.unit == name]
    return tuple(sum(len(s.hit.faces) for s in own if s.by_handlers == by) for by in (False, True))


@pytest.mark.parametrize(
    ("beasts", "expected"),
    [(f"3 width:3 {BRUTE}", (9, 3)), (f"6 width:3 {BRUTE}", (9, 0)), (f"18 width:5 {RAT}", (5, 3))],
)
def test_whips_reach_over_one_rank_of_ogres_or_any_number_of_rats(game, pack, beasts, expected):
    pack(beasts)
    assert attacks(game("/unit fight Pack Foe", MISS)) == expected


def test_an_enemy_in_front_cannot_strike_the_handlers(game, pack):
    pack(f"18 width:5 {RAT}", "5 width:5")
    game("/unit fight Foe Pack charging:true", "hit:6 wound:6 break:1")
    assert (game.unit("Pack").models, game.unit("Pack").handlers_left) == (13, 3)


def test_handlers_fight_an_enemy_in_the_rear_with_two_attacks_each(game, pack):
    pack(f"3 width:3 {BRUTE}")
    result = game("/unit fight Foe Pack charging:true face:rear", MISS)
    assert attacks(result) == (0, 6)
    assert [one.target_part for one in strikes(result) if one.unit == "Foe"] == ["handlers"]


@pytest.mark.parametrize(("traits", "expected"), [("whip", 4), ("whip, behind the beasts", 1)])
def test_a_characters_whip_adds_an_attack_or_makes_one_from_behind(game, pack, traits, expected):
    master = f'/unit add Master profile:"6 5 3 4 4 2 6 3 6" traits:"{traits}" with:Pack'
    pack(f"3 width:3 {BRUTE}", "20 width:6", master)
    assert attacks(game("/unit fight Pack Foe", MISS), "Master") == (expected, 0)


@pytest.mark.parametrize(("face", "left"), [(5, (16, 3)), (6, (18, 1))])
def test_a_shot_falls_on_a_handler_on_a_six(game, pack, face, left):
    pack(f"18 width:5 {RAT}", "2 weapon:bow", "/turn next")
    game("/unit shoot Foe Pack range:5", f"hit:6 who:{face} wound:6 armour:1")
    assert (game.unit("Pack").models, game.unit("Pack").handlers_left) == left


def test_the_odds_share_hits_as_the_dice_do(game, pack):
    pack(f"3 width:3 {BRUTE}")
    target = game.unit("Pack")
    wounds = mean_wounds_by_id(game.state, target, [Attacks(1, Attack(3))])
    assert wounds[target.id] == pytest.approx(5 / 6 * 1 / 3 + 1 / 6 * 1 / 2 * 5 / 6)


@pytest.mark.parametrize(("face", "left"), [(5, (16, 3)), (6, (18, 1))])
def test_an_impact_hit_falls_on_a_handler_on_a_six(game, pack, face, left):
    pack(f"18 width:5 {RAT}", "1 width:1 traits:chariot")
    game("/unit fight Foe Pack charging:true", f"hits:2 who:{face} wound:6 armour:1 {MISS}")
    assert (game.unit("Pack").models, game.unit("Pack").handlers_left) == left


def test_handlers_count_for_ranks_and_unit_strength(game, pack):
    pack(f"18 width:5 {RAT}", "20 width:5")
    ours, _ = game("/unit fight Pack Foe", MISS).event(Fought).fight.scores
    assert (ours["ranks"], ours["numbers"]) == (3, 1)


def test_losing_two_of_six_models_is_a_cause_for_panic(game, pack):
    pack(f"3 width:3 {BRUTE}", "2 weapon:bow", "/turn next")
    result = game("/unit shoot Foe Pack range:5", "hit:6 who:6 wound:6 armour:1 panic:1")
    assert result.event(PanicTested).unit == "Pack"


@pytest.mark.parametrize(("handlers", "leadership"), [(1, 5), (0, 3)])
def test_rats_use_the_leadership_of_a_living_handler(game, pack, handlers, leadership):
    pack(f"4 width:4 {RAT}", "2 weapon:bow", "/turn next")
    game(f"/unit handlers Pack {handlers}")
    result = game("/unit shoot Foe Pack range:5", "hit:6 who:1 wound:6 panic:1")
    assert result.event(PanicTested).test.leadership == leadership


@pytest.mark.parametrize(("beasts", "event"), [(BRUTE, StupidityTested), (RAT, RanWild)])
@pytest.mark.parametrize(
    ("handlers", "more", "suffers"), [(1, (), 0), (0, (), 1), (0, ("/unit add Boss with:Pack",), 0)]
)
def test_a_pack_suffers_with_no_handler_or_character(
    game, pack, beasts, event, handlers, more, suffers
):
    pack(f"3 width:3 {beasts}", "5", *more, "/turn next")
    game(f"/unit handlers Pack {handlers}")
    assert len(game("/turn next").events(event)) == suffers


def test_handlers_need_a_profile_and_the_rule_of_a_pack(game):
    game("/unit add Pack 3")
    game.refuses("/unit handlers Pack 3", "profile")
    game.refuses(f'/unit handlers Pack "{HANDLERS}"', "mixed units")


async def test_a_pack_is_shown_shot_and_exported(table):
    line = f"3 Pack (6 3 0 5 4 3 3 3 5, mixed units, handlers {HANDLERS}, unit strength 3)"
    await table(f'/army import "{line}" side:Red')
    assert "6 models: 3 beasts and 3 handlers" in (await table("/unit show Pack")).text
    await table.play("/unit add Foe 1 side:Blue weapon:bow\n/turn next\n/turn next")
    shot = await table("/unit shoot Foe Pack range:5", "6 6 6 1")
    assert "1 handler slain" in shot.text
    exported = (await table("/army export Red")).reply.files["army.txt"].decode()
    assert read_typed_list(exported, State()).units[0].spec.handlers == HANDLERS


def test_the_odds_share_impact_hits_as_the_dice_do(game, pack):
    # Only the handlers can be wounded, and nobody has any Attacks.
    pack('3 profile:"6 1 0 1 10 3 1 0 5" traits:"mixed units"', "1 traits:chariot")
    game('/unit handlers Pack "6: 6 1 0 1 1 1 1 0 5"')
    game.play('/unit set Foe profile:"8 1 0 3 5 4 1 0 7"\n/turn next')
    fight = fight_after_charge(game.state, UnitCharge("Foe", "Pack", None, 8).approach(game.state))
    assert fight_odds(fight).margin == pytest.approx(3.5 * 1 / 6 * 5 / 6, abs=1e-3)


def test_a_rosters_packmasters_become_handlers():
    keeper = pick("Packmaster each pack", "Light Armour", "Whip", rows=[row("Packmaster", KEEPER)])
    beast = pick("Rat Brute", rows=[row("Rat Brute", "6 3 0 5 4 3 3 3 5")])
    brutes = unit("Rat Brutes", models(3, "Brute Pack"), keeper, beast, rules=["Mixed Units"])
    (found,) = read(as_xml(roster(brutes, army="Skaven")))
    assert (found.spec.models, found.spec.handlers, found.spec.notes) == (3, HANDLERS, None)


def test_a_typed_pack_with_no_handlers_leaves_their_rules_to_the_players():
    (found,) = read_typed_list("18 Giant Rats, whips, mixed units", State()).units
    assert set(found.spec.notes) == {"mixed units", "whip"}
    assert "whip" not in (found.spec.traits or "")


def test_a_rematch_brings_back_the_handlers(game, pack):
    pack(f"3 width:3 {BRUTE}")
    game("/unit handlers Pack 1")
    game(OpenOnTerms(replace(game.state, scenario=Scenario("A field", "Win."))))
    assert game.unit("Pack").handlers_left == 3
