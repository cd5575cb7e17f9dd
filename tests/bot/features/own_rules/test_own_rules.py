"""The `/rule` commands, and where a table's own rules are shown and kept."""

import re

from bot.features.own_rules.guide import EFFECTS_GUIDE
from rules.parsing.effects import read_effects
from tests.rules.units.test_own_rules import ARMIES, FLASK, SET_UP

MIST = '/rule define "Red Mist" "+1 S when charging"'


async def test_the_list_sorts_the_rules_by_state(table):
    await table.play(f"{ARMIES}\n{MIST}\n/unit set Guards traits:stubborn")
    assert (await table("/rule list")).text.splitlines() == [
        "2 of 3 units have every rule applied.",
        "Left to the players",
        "• Mainstay Folk (Reavers)",
        "• Handshake (Reavers)",
        "/rule define teaches me one.",
        "This game's own",
        "• Red Mist: +1 Strength when charging.",
        "Applied: stubborn.",
    ]
    assert "2 of 2 units" in await table("/rule list Blue")


async def test_a_units_card_shows_each_rules_state(table):
    await table.play(f'{ARMIES}\n{MIST}\n/rule define "Mainstay Folk" "no effect"')
    card = await table("/unit show Reavers")
    for line in ("Traits: Red Mist.", "battle: Mainstay Folk.", "Left to the players: Handshake."):
        assert line in card


async def test_a_refused_definition_can_be_edited(table):
    await table.refuses('/rule define Muddle "+1 luck"', "“+1 luck”", "+1 S when charging")
    form = (await table.attempt("press Edit")).reply.form
    assert (form.button.label, form.text) == ("Muddle", "+1 luck")


async def test_a_result_names_an_own_rule_and_why_explains_it(table):
    await table.play(f"{ARMIES}\n{MIST}\ndice hit:6 wound:1 break:1,1")
    assert "Red Mist" in await table("/unit fight Reavers Guards charging:true")
    explained = "This game's own rule\n+1 Strength when charging."
    assert explained in await table.whole(await table("press Why?"))
    assert explained in await table('/help "red mist"')


async def test_a_request_says_what_the_rule_would_become(table):
    await table.play(f"{SET_UP}\n{FLASK}\n/game ready\nas ben\n/game ready\nas ana")
    said = await table('/rule define Flask "attack: 10D6 S10, range 48"')
    assert "ana asks to define Flask" in said
    assert "once a battle to attack: 10D6 S10, range 48; for Sappers" in said


async def test_a_saved_army_and_a_servers_rules_keep_their_definitions(table):
    await table.play(f"{ARMIES}\n{MIST}\n{FLASK}\n/army save Mine Red\n/game save-rules Ours")
    await table.play("in other\n/army load Mine")
    assert list((await table.state()).own_rules) == ["Red Mist"]
    assert "Red Mist" in (await table.unit("Reavers")).rules
    await table.play("in third\n/game new land rules:Ours")
    assert list((await table.state()).own_rules) == ["Red Mist", "Flask"]


async def test_a_rematch_keeps_a_rule_that_was_defined_in_play(table):
    await table.play(f"/game new land\n{ARMIES}\n/turn next\n{MIST}\n/game end")
    await table.play("press Confirm\npress Rematch")
    assert "Red Mist" in (await table.unit("Reavers")).rules


def test_every_example_in_the_guide_can_be_read():
    bullets = (line for line in EFFECTS_GUIDE if line.startswith("•"))
    examples = [example for line in bullets for example in re.findall("`(.*?)`", line)]
    assert len(examples) > 15
    assert all(read_effects(example).about for example in examples)


async def test_sealed_lists_are_not_called_empty(table):
    await table.play("/game new land sealed-lists:true\n/game join Red\n/unit add Orcs 10")
    await table("/game join Blue", by="ben")
    for command in ("/rule list", "/rule list Red", "/unit list"):
        assert "while the lists are sealed" in await table(command, by="ben")
    assert "1 of 1" in await table("/rule list")
