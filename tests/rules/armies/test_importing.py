"""Putting armies on the table: whose they are, their limits, and their missing profiles."""

import pytest

from bot.ui.buttons import read_press
from bot.ui.reply import Caller
from rules import Player
from rules.armies.presets import ARMIES
from rules.core.units import Profile
from rules.data.core import CORE
from tests.support.server import answer
from tests.support.table import Said

ARMY = '/army import "20 Spearmen, 120 pts; Archers x10, bow, 80 pts; Archers x5, 40 pts"'
SEATED = "/game new land 500\n/game join Red\nas ben\n/game join Blue\nas ana"


async def names(table, side):
    return [unit.name for unit in (await table.state()).units.values() if unit.side == side]


async def submit(table, box, text, by="ana"):
    press = read_press(box.reply.form.button.id).filled(text)
    return Said(await table.dispatcher.handle(Caller(Player(by, by), table.session.channel), press))


async def test_four_commands_reach_a_first_turn_with_two_armies(table):
    said = await table.play(f"/game new land\n{ARMY}\n{ARMY}\n/turn next")
    assert "Red's turn" in said
    assert await names(table, "Red") == ["Spearmen", "Archers", "Archers 2"]
    assert await names(table, "Blue") == ["Blue Spearmen", "Blue Archers", "Blue Archers 2"]
    for typed, shown in (("archers", "Archers, Red: 10"), ("red archers 2", "Archers 2, Red: 5")):
        assert (await table(f'/unit show "{typed}"')).text.startswith(shown)


async def test_on_discord_the_checklist_takes_two_seated_players_to_a_first_turn(server):
    checklist = await server.slash("/game new land")

    def current():
        return next(each for each in server.channel.history() if each.id == checklist.id)

    assert "Red none; Blue none" in checklist.content
    for player, side in ((server.ana, "Red"), (server.ben, "Blue")):
        await player.click(current(), label=f"Join {side}")
        box = await player.click(current(), label="Paste an army")
        said = answer(await player.submit_modal(box, {"text": "10 Archers, 80 pts\nWizard"}))
        assert said.content.startswith("**2 units, 80 points**")
    assert "Blue 2 units, 80 points (2 profiles guessed)" in current().content
    box = await server.ben.click(current(), label="Profiles")
    await server.ben.submit_modal(box, {"text": "Wizard: 4 3 3 3 3 2 3 1 7"})
    assert "Blue 2 units, 80 points (1 profile guessed)" in current().content
    await server.slash("/game ready")
    assert "'s turn" in (await server.slash("/game ready", by=server.ben)).content


async def test_importing_again_replaces_only_ones_own_army_and_withdraws_ready(table):
    await table.play(f"{SEATED}\n{ARMY}\nas cal\n/game join Red\n/unit add Scouts\nas ana")
    await table("/army preset", by="ben")
    await table("/game ready", by="ben")
    said = await table('/army import "6 Knights, 500 pts"')
    assert "in place of the 3 units" in said
    assert not any(seat.ready for seat in (await table.state()).seats)
    assert await names(table, "Red") == ["Scouts", "Knights"]
    await table.refuses('/army import "6 Knights, 501 pts"', "501 points", "allows 500")
    await table.refuses(f"{ARMY} side:Blue", "You play Red")
    await table.refuses(ARMY, "Only this game's players", by="dee")


async def test_an_open_table_asks_which_army_to_replace_and_adds_once_play_starts(table):
    await table.play(f"{ARMY}\n{ARMY}")
    await table.refuses(ARMY, "Say with side")
    assert "Replace Blue's" in (await table("/army import")).buttons
    await table.play(f'/army import "Giant, 9000 pts" side:Blue\n/turn next\n{ARMY} side:Red')
    assert await names(table, "Blue") == ["Giant"]
    assert (await names(table, "Red"))[3:] == ["Spearmen 2", "Archers 3", "Archers 4"]


async def test_armies_are_fixed_in_a_seated_battle_and_a_profile_needs_consent(table):
    await table.play(f"{SEATED}\n{ARMY}\nas ben\n/unit add Orcs\n/game ready\nas ana")
    await table("/game ready", "6 1")
    await table.refuses(ARMY, "Armies are fixed")
    await table("/army show")
    await submit(table, await table.attempt("press Profiles"), "Spearmen: 4 9 3 3 3 1 3 1 7")
    assert (await table.unit("Spearmen")).guessed
    await table.play("as ben\n/game status\npress Allow")
    assert (await table.unit("Spearmen")).profile.weapon_skill == 9


async def test_one_box_asks_for_every_missing_profile(table):
    await table('/army import "9 Bows; 8 Bows; 5 Riders; Mage; Monk; Ogre, 6 3 2 4 4 3 2 3 7"')
    box = await table.attempt("press Profiles")
    bows, riders, mage, monk = box.reply.form.text.splitlines()
    assert bows == '"Bows": 4 3 3 3 3 1 3 1 7 ?'
    said = await submit(table, box, f"Bows: 4 3 3\nRiders: 4 3 3 3 0 1 3 1 7\n{mage[:-1]}")
    assert all(words in said for words in ("Line 1", "Line 2", "Nothing was changed"))
    assert "Edit" in said.buttons
    assert (await table.unit("Mage")).guessed
    assert "changes no profile" in await submit(table, box, box.reply.form.text)
    edited = (bows.replace("7", "9"), riders[:-1], mage[:-1], monk)
    assert (await submit(table, box, "\n".join(edited))).reply.ok
    units = (await table.state()).units.values()
    assert [unit.name for unit in units if unit.guessed] == ["Monk"]
    assert (await table.unit("Bows 2")).profile.leadership == 9
    assert (await table.unit("Riders")).mount == Profile.of("8 3 0 3 3 1 3 1 5")


async def test_two_armies_of_ten_thousand_points_fit_the_table_and_the_box(table):
    for side in ("Red", "Blue"):
        lines = (f"20 Company {n} of the {side} Foot Guards, 80 pts" for n in range(125))
        said = await table(f'/army import "{"; ".join(lines)}"')
        assert said.text.startswith(f"125 units, 10000 points for {side}")
        assert "More" in (await table("press Details")).buttons
    assert 0 < len((await table.attempt("press Profiles")).reply.form.text) <= 4000


@pytest.mark.parametrize("army", ARMIES)
def test_each_preset_is_1000_points_and_can_burn_things(game, army):
    game(f'/army preset army:"{army}"')
    units = game.state.units.values()
    assert sum(unit.points for unit in units) == 1000
    assert any(CORE.machines[unit.weapon].flaming for unit in units if unit.weapon in CORE.machines)
    assert not any(unit.guessed or unit.notes for unit in units)


async def test_presets_differ_fit_the_game_and_ask_before_replacing(table):
    await table.play("/game new land 300\npress Preset army\npress Preset army")
    assert await names(table, "Red") == ["Flame Cannon Crew", "Spearmen"]
    assert await names(table, "Blue") == ["Fire Spitter Crew", "Reavers"]
    await table.refuses("/army preset Red dead", "would replace")
    await table("press Replace it")
    assert await names(table, "Red") == ["Pyre Engine Crew", "Skeletons"]


async def test_a_unit_is_shown_whole(table):
    await table(
        '/army import "16 Riders (4 3 3 3 3 1 3 1 7, mount 8 3 0 3 3 1 3 1 5, bow, lance, undead, '
        'armour 4+, ward 6+, flees if charged, Hatred (Elves), 300 pts); Lord, with Riders"'
    )
    assert (await table("/unit show riders")).text.splitlines() == [
        "Riders, Red: 16 models, 300 points",
        "M WS BS S T W I A Ld",
        "8 3 3 3 3 1 3 1 7",
        "8 3 0 3 3 1 3 1 5, its mount",
        "Formed 5 wide, in 4 ranks.",
        "Arms: bow, lance.",
        "Saves: armour 4+, ward 6+.",
        "Traits: undead.",
        "Standing orders: if charged flee.",
        "Joined by Lord.",
        "State: steady.",
        "Left to the players: Hatred (Elves).",
    ]
