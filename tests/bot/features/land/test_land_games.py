"""Opening, explaining and ending a land game."""

import pytest

from rules.core.words import capitalise
from rules.data.special_rules import CORE_TRAITS, HAND_WEAPONS
from tests.bot.features.land.test_own_map_panel import primary_button_of
from tests.support.land_selfplay import battle


async def test_the_menu_starts_a_raid_for_large_armies(table):
    await table.play("/game new\npress 10,000 points\npress Raid")
    state = await table.state()
    assert (state.points, state.defender, state.kind == "land") == (10000, "Blue", True)


async def test_with_a_limit_on_points_the_missing_army_is_the_next_step(table):
    await table.play("/game new land 500\n/game join Red")
    assert primary_button_of(await table("/weather roll summer")).label == "Preset army"
    assert primary_button_of(await table("press Preset army")).label != "Preset army"


async def test_players_who_list_no_army_may_still_be_ready(table):
    await table.play("/game new land 500\n/game join Red\n/game ready\nas ben\n/game join Blue")
    assert "Round 1" in await table("/game ready", "6 1")


@pytest.mark.parametrize(
    ("label", "winner"), [("Propose that Blue wins", "Blue"), ("Ask them to agree", None)]
)
async def test_with_no_points_the_players_agree_the_result(duel, label, winner):
    await duel.play(f"/game end\npress {label}\n/roll d6\nas ben\npress Allow")
    assert (await duel.state()).result.winner == winner


async def test_the_report_has_the_armies_and_the_score(table):
    await table.play("/game new land\n/army preset\n/army preset\n/turn next")
    await table("/unit set Archers models:0")
    said = await table("/game report")
    assert "Score: Red 0, Blue 70." in said
    assert "- Lost: Archers." in said.reply.files["report.md"].path.read_text(encoding="utf-8")


async def test_help_has_a_guide_to_land_and_lists_every_trait_on_one_page(table):
    guide = await table("/help land")
    assert ("Play my turn" in guide, "More" in guide.buttons) == (True, False)
    traits = await table("/help traits")
    assert (
        all(name in traits for name in CORE_TRAITS | HAND_WEAPONS) and "More" not in traits.buttons
    )
    assert len(traits.text) < 1300


async def test_help_on_a_special_rule_explains_only_that_rule(table):
    for name, rule in (CORE_TRAITS | HAND_WEAPONS).items():
        said = await table(f'/help "{name}"')
        assert said.text.splitlines()[:3:2] == [capitalise(name), rule.text.replace("`", "")]
        assert said.text.count("Core Warhammer") == 1
    assert "ignores humidity, heat and cold" in await table("/help undead")


@pytest.mark.parametrize("seed", [1, 2])
def test_a_battle_with_random_rules_keeps_every_invariant_and_ends(seed):
    state = battle(seed, points=400, random_rules=True).game.state
    assert state.result
    assert len({trait for unit in state.units.values() for trait in unit.traits}) > 8


async def test_a_character_flees_and_fights_with_its_unit(table):
    await table.play("""/unit add Spears 20
        /unit add Captain traits:character with:Spears
        /unit add Orcs 20 side:Blue
        /unit set Spears fleeing:true""")
    assert "State: fleeing." in await table("/unit show Captain")
    assert "Captain: with Spears. Fleeing." in await table("/army show")
    await table.play("/unit set Spears fleeing:false\n/unit charge Spears Orcs")
    assert "State: steady, fighting Orcs." in await table("/unit show Captain")


async def test_one_army_on_the_map_leads_to_a_seat_and_not_to_a_battle_with_nobody(table):
    await table.play("/game new land map:true\npress Random terrain")
    assert (await table('/army import "10 Archers (4 3 3 3 3 1 3 1 7)"')).buttons[-1] == "Join Red"
    said = await table('/army import "10 Orcs (4 3 3 3 4 1 2 1 7)" side:Blue')
    assert said.buttons[-1] == "Start without seats"
