"""`/unit orders`, the limits on command, and what a battle leaves on a unit."""

import pytest

from rules.core.dice import Dice, sealed
from rules.core.players import Player
from rules.core.scenario import SCENARIOS
from rules.core.state import State
from rules.core.units import LastRound, Unit
from rules.engine import apply
from rules.land.listing_units import SetUnit
from rules.record import replace
from rules.table.harmless_corrections import is_harmless
from rules.table.rematch import OpenOnTerms
from rules.units.prices import scale_for_quality
from rules.units.profiles import USUAL_PROFILE
from rules.units.unit_spec import UnitSpec

REAVERS = Unit(1, "Reavers", "Red", 10, USUAL_PROFILE, ("frenzy",))


@pytest.fixture
async def rivals(table):
    await table.play("""/game new land
        /game join Red
        /unit add Swords 10 traits:champion
        as ben
        /game join Blue
        /unit add Orcs 10
        /game ready
        as ana""")
    await table("/game ready", "6 1")
    return table


def after(unit, order):
    state = State(units={unit.id: unit}, last_id=unit.id)
    return apply(state, order, Dice(sealed("seed", "")), Player("1", "ana"))[0]


async def marks(table):
    return [unit.out_of_range for unit in (await table.state()).units.values()]


async def test_ones_own_orders_need_no_allow_in_either_turn(rivals):
    await rivals.play("/unit show Swords\npress Fight orders\npress Refuse challenges")
    said = await rivals("/unit orders Orcs strike:characters", by="ben")
    assert "Orcs are to strike characters" in said
    assert not (await rivals.state()).requests
    said = await rivals("/game status")
    assert "will refuse challenges" in said and "will strike characters" not in said
    assert "Challenges: refuse." in await rivals("/unit orders Swords")
    assert "Blue's to command" in await rivals.attempt("/unit orders Orcs strike:troops")


async def test_marking_an_enemy_and_clearing_ones_own_mark_wait_for_allow(rivals):
    await rivals("/unit orders Orcs out-of-range:general")
    assert await marks(rivals) == [(), ()]
    await rivals.play("as ben\npress Allow\n/unit orders Orcs out-of-range:both")
    assert "out of range of the general and battle standard" in await rivals("/unit show Orcs")
    await rivals("/unit orders Orcs out-of-range:none")
    assert await marks(rivals) == [(), ("general", "battle standard")]
    await rivals.play("as ana\npress Allow")
    assert await marks(rivals) == [(), ()]


async def test_an_enemy_cannot_be_marked_before_the_battle(table):
    await table.play("/game new land\n/unit add Orcs 10 side:Blue\n/game join Red")
    assert "Blue's to command" in await table.attempt("/unit orders Orcs out-of-range:general")


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("/unit orders Swords out-of-range:general", "On my map I measure"),
        ("/unit orders Swords challenge:issue", "Nobody in Swords can fight a challenge"),
        ("/unit set Swords traits:bsb", "must be a single model"),
        ("/unit set Duke models:20", "must be a single model"),
        ("/unit add Earl traits:general", "Red has one already, Duke"),
        ('/unit set Duke traits:"general, bsb"', "the general cannot carry it"),
    ],
)
async def test_what_is_refused(table, command, reason):
    await table.play("/game new land map:true\n/unit add Swords 10\n/unit add Duke traits:general")
    assert reason in await table.attempt(command)


def test_a_slann_may_be_both_the_general_and_the_battle_standard_bearer(game):
    game('/unit add Toad traits:"slann, general, bsb"')
    assert {"general", "battle standard"} <= set(game.unit("Toad").traits)


async def test_a_refusal_in_a_fight_on_the_map_names_the_character_and_ends_no_fight(table):
    await table.play("""/game new land map:true
        /weather set Clear
        /unit add Swords 20 at:20,10 traits:unbreakable
        /unit add Duke traits:"character, unbreakable" with:Swords
        /unit add Orcs 20 at:20,18 side:Blue traits:unbreakable
        /turn next
        /unit charge Swords Orcs
        /turn next
        /turn next""")
    said = await table.attempt("/unit move Duke orders:2")
    assert "Duke cannot move while in a fight" in said and "That fight is over" not in said.buttons


def test_a_lost_rule_returns_only_when_asked_for_and_is_not_harmless():
    calmed = replace(REAVERS, lost_rules=("frenzy",))
    assert after(calmed, SetUnit(1, UnitSpec(traits="frenzy, fear"))).units[1].lost_rules
    restored = after(calmed, SetUnit(1, UnitSpec(traits="frenzy")))
    assert restored.units[1] == REAVERS
    assert not is_harmless(replace(restored, units={1: calmed}), restored, "Red")


def test_a_rematch_forgets_the_battle():
    worn = replace(
        REAVERS,
        lost_rules=("frenzy",),
        last_round=LastRound(1, (2,)),
        tested_terror=True,
        is_stupid=True,
        captured_standards=(2,),
        pursued_in=1,
        champion_wounded=1,
        out_of_range=("general",),
    )
    assert (
        after(worn, OpenOnTerms(State(scenario=SCENARIOS["land"], units={1: worn}))).units[1]
        == REAVERS
    )


def test_a_special_rule_costs_its_pips_at_sea():
    # Frenzy is two pips, and each multiplies the price by 1.25.
    assert scale_for_quality(16, REAVERS) == 25
