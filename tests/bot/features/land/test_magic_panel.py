"""The magic phase by buttons, and `/magic show`."""

import pytest

from tests.bot.features.land.test_map_panel import primary_button, shown, text_of
from tests.bot.features.land.test_own_map_panel import choose
from tests.support.buttons import newest_message

FIELD = """/game new land map:true
/weather set Clear
/unit add Mage traits:"character, wizard 2" at:20,8 heading:N
/magic spells Mage fire "Fire Ball, Fiery Blast"
/unit add Bows 10 weapon:longbow at:30,8 heading:N
/unit add Orcs 20 at:20,22 heading:S side:Blue traits:unbreakable
/unit add Goblins 20 at:30,24 heading:S side:Blue traits:unbreakable"""
OWN_MAP = """/game new land
/unit add Mage traits:"character, wizard 4"
/magic spells Mage fire "Fire Ball, Fiery Blast"
/unit add Bows 10 weapon:longbow
/unit add Orcs 20 side:Blue traits:unbreakable"""
SEATS = """/game join Red
as ben
/game join Blue
{}
/game ready
as ana
dice 6 1
/game ready"""


async def open_magic(table):
    await table("press Play my turn")
    return await table("press Go to the magic")


@pytest.fixture
async def field(table):
    await table.play(f"{FIELD}\n/turn next")
    return table


async def test_show_gives_each_wizards_spells_and_the_pools_as_they_are_spent(field):
    said = await field("/magic show")
    assert "Red has 4 power dice, against Blue's 2 dispel dice" in said
    assert "Mage (level 2, lore of fire): Fire Ball (5+) and Fiery Blast (8+)" in said
    await field.play("dice cast:2")
    await field('/magic cast Mage "Fire Ball" Orcs dice:1')
    said = await field("/magic show")
    assert "3 power dice left" in said
    assert "Fire Ball (5+, tried)" in said


async def test_a_spells_page_has_its_exact_odds_and_casts_at_the_chosen_target(field):
    await open_magic(field)
    said = await field("press Cast Fire Ball (Mage)")
    # One die casts on a 5 or a 6. Two dice cast on 30 of 36 rolls, and miscast on one.
    assert "1 die: 33% cast" in said
    assert "2 dice: 83% cast" in said
    assert "3% miscast" in said
    await field("press Aim at B2 Goblins")
    await field.play("dice cast:6 dispel:1 hits:3 wound:6")
    await field("press 1 die")
    assert [(await field.unit(name)).models for name in ("Orcs", "Goblins")] == [20, 17]


async def test_the_blue_button_casts_the_plan_and_leads_on_to_the_shots(table):
    await table.play(f"{OWN_MAP}\n/turn next")
    said = await open_magic(table)
    assert primary_button(said) == "Cast as planned"
    assert "Fiery Blast at Orcs (if within 24″)" in text_of(said)
    assert "Fire Ball at Orcs" in text_of(said)
    await table.play("dice cast:4 dispel:1 hits:2 wound:6")
    said = await table("press Cast as planned")
    assert (await table.unit("Orcs")).models == 20 - 4 - 2
    assert "Shots" in text_of(said)


async def test_the_last_result_and_the_turns_record_tell_of_spells_without_their_dice(server):
    for line in (*FIELD.splitlines(), "/turn next"):
        record = await server.slash(line)
    await server.click(record, "Play my turn")
    await choose(server, "Go to the magic")
    await server.click(newest_message(server), "Cast as planned")
    result = newest_message(server).content.splitlines()[0]
    told = newest_message(server, server.ben).content
    assert "cast" in result or "spell" in result
    assert "Mage" in told
    assert "needs" not in result + told


async def test_a_wizard_who_cannot_cast_is_given_a_reason(field):
    await field.play("dice cast:1 miscast:3,4")
    await field('/magic cast Mage "Fire Ball" Orcs dice:2')
    await field("/game status")
    said = await open_magic(field)
    assert "Mage has miscast" in said
    assert primary_button(said) == "No more magic"


async def test_a_spell_out_of_range_says_how_far_it_reaches(table):
    await table.play(f"{FIELD.replace(',22', ',40').replace(',24', ',40')}\n/turn next")
    assert "Fire Ball reaches 24″" in await open_magic(table)


async def test_shooting_or_ending_the_turn_warns_of_uncast_spells(table):
    await table.play(f"{FIELD}\n{SEATS.format('')}")
    assert "Can still cast: Mage" in await table("/game status")
    await table("press Play my turn")
    assert "spells, though some are still possible" in await table("press Go to the shots")
    assert "Can still cast: Mage" in await table("press Go to the turn's end")
    assert "Can still cast: Mage" in await table.attempt("/turn next")


async def test_an_army_with_no_wizard_is_never_told_of_magic(field):
    await field("/turn next")
    assert "magic" not in await field("/game status")
    said = await field("press Play my turn")
    assert not [button for button in shown(said).buttons if "magic" in button.label]


async def test_show_lists_the_spells_in_play(table):
    await table.play(f"""{OWN_MAP.replace("Fiery Blast", "Flaming Sword")}
        /turn next
        /unit charge Mage Orcs 2""")
    await table.play("dice cast:6")
    await table('/magic cast Mage "Flaming Sword" dice:2')
    assert "Mage's Flaming Sword of Rhuin on Mage, dispelled on 6+" in await table("/magic show")


async def test_a_plan_stops_at_a_spell_that_waits_and_the_rest_is_offered_again(table):
    await table.play(f"{OWN_MAP}\n{SEATS.format('/turn orders spells:ask')}")
    await open_magic(table)
    await table.play("dice cast:4")
    said = await table("press Cast as planned")
    assert "waiting for ben" in text_of(said) and "Left out" not in text_of(said)
    await table.play("as ben\ndice hits:1 wound:1\n/magic dispel dice:0\nas ana\n/game status")
    said = await table("press Play my turn")
    assert primary_button(said) == "Cast as planned"
    assert text_of(said).count("% to get through") == 1


async def test_spare_power_dice_are_planned_against_an_enemy_spell_in_play(table):
    await table.play(f"""{OWN_MAP.replace("Fiery Blast", "Flaming Sword")}
        /unit add Shaman traits:"character, wizard 1" side:Blue
        /magic spells Shaman fire "Flaming Sword"
        /turn next
        dice cast:6
        /magic cast Mage "Flaming Sword" dice:2
        /turn next""")
    assert "Dispel Flaming Sword of Rhuin" in await open_magic(table)
    await table.play("dice dispel:5\npress Dispel as planned")
    assert not (await table.state()).spells_in_play


async def test_a_bound_spell_is_planned_with_no_dice(table):
    await table.play("""/game new land
        /rule define Ring "bound spell 3: D6 S4, range 24"
        /unit add Hero traits:"character, Ring"
        /unit add Orcs 20 side:Blue traits:unbreakable
        /turn next""")
    # Two dispel dice fail against a power level of 3 only on two 1s.
    assert "bound: 3% to get through" in await open_magic(table)
    await table.play("dice dispel:1 hits:2 wound:6\npress Cast as planned")
    assert (await table.unit("Orcs")).models == 18
