"""A server's own rules, kept under a name."""

import discord
import pytest

from bot.base import clock
from rules.core.limits import LIMITS
from tests.bot.gateway.test_erasure import stored

HOUSE = """/game option gun-arc 90
    /fleet define-gun carronade ball 12 8 D3 40
    /game save-rules "Friday Night"
    in other"""


@pytest.fixture
def owner(server):
    role = server.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    return server.guild.add_member(server.env.create_user("olga"), roles=[role])


@pytest.mark.parametrize("typed", ['"Friday Night"', '"FRIDAY  night"', "fri"])
async def test_a_new_game_has_the_saved_switches_and_guns(table, typed):
    await table.play(HOUSE)
    assert "gun-arc 90 and our own carronade" in await table(f"/game new sea rules:{typed}")
    await table('/ship add sloop Wren "1 carronade bow"')
    assert (await table.state()).options.gun_arc == "90"


async def test_the_club_rules_are_saved_with_what_was_changed_of_them(table):
    await table.play("/game new sea rules:club\n/game option wet-morning on\n/game save-rules Wet")
    options = (await table.state()).options
    await table.play("in other\n/game new sea rules:Wet")
    assert (await table.state()).options == options


@pytest.mark.parametrize("presses", ["Start at sea", "No limit\npress Start on land"])
async def test_they_are_chosen_by_buttons(table, presses):
    await table.play(f"{HOUSE}\n/game save-rules\npress Play by Friday")
    await table.play(f"press {presses}")
    assert "carronade" in (await table.state()).own_machines


async def test_an_agreed_new_game_has_the_rules_that_were_asked_for(duel):
    await duel.play(f"in house\n{HOUSE}\nin table\n/game new sea rules:fri\npress Ask them")
    await duel.play("/game save-rules\npress Forget Friday\npress Confirm and forget")
    await duel("press Allow", by="ben")
    assert (await duel.state()).options.gun_arc == "90"


async def test_a_challenge_names_them_and_its_game_has_them(table):
    said = await table.play(f"{HOUSE}\n/game challenge ben rules:fri")
    assert "house rules (gun-arc 90 and our own carronade)" in said
    await table.play("as ben\npress Accept\nin ana v ben")
    assert "carronade" in (await table.state()).own_machines


async def test_a_league_names_them(table):
    await table.play(f"{HOUSE}\n/league new Winter rules:fri")
    assert "house rules (gun-arc 90 and our own carronade)" in await table("/league table")


async def test_they_are_replaced_and_forgotten_and_games_keep_theirs(table):
    await table.play(f"{HOUSE}\n/game new sea rules:fri\n/game option gun-arc 45")
    assert "Replaced friday night" in await table('/game save-rules "friday night"')
    listed = await table("/game save-rules")
    assert (listed.text.count("•"), "gun-arc" in listed) == (1, False)
    await table.play("press Forget friday\npress Confirm and forget")
    assert "carronade" in (await table.state()).own_machines
    await table.refuses("/game new sea rules:fri", "no set of rules", "written or club")
    await table.refuses("press Confirm and forget", "no saved set of rules")


async def test_what_cannot_be_saved_is_refused(table):
    await table.refuses("/game save-rules Plain", "nothing to save")
    await table("/game option gun-arc 90")
    for name in ("Club", '"as written"'):
        await table.refuses(f"/game save-rules {name}", "another name")
    await table.refuses(f"/game save-rules {'x' * 41}", "at most 40")
    await table.play("\n".join(f"/game save-rules {n:x>40}" for n in range(LIMITS.saved)))
    await table.refuses("/game save-rules More", "room for 25", "forget one")
    assert "Replaced" in await table(f"/game save-rules {0:x>40}")
    assert (await table.whole(await table("/game save-rules"))).count("•") == LIMITS.saved


async def test_a_manager_saves_them_for_that_server_alone(server, owner):
    await server.slash("/game option gun-arc 90")
    assert "Manage Server" in (await server.slash("/game save-rules Wide")).content
    assert "Saved **Wide**" in (await server.slash("/game save-rules Wide", by=owner)).content
    assert "Forget" not in str((await server.slash("/game save-rules")).components)

    guild = server.env.create_guild("Rivals")
    elsewhere, ana = guild.create_text_channel("table"), guild.add_member(server.ana.user)
    await server.env.settle()
    for actor, channel, known in ((server.ana, server.channel, True), (ana, elsewhere, False)):
        offered = await actor.autocomplete(channel, "game new", "rules", "wi")
        assert ("Wide" in [choice["value"] for choice in offered]) == known
        said = await server.slash("/game new sea rules:Wide", actor, channel)
        assert ("no set of rules" not in said.content) == known


async def test_they_are_erased_with_their_server(server, owner, database, monkeypatch):
    await server.slash("/game option gun-arc 90")
    await server.slash("/game save-rules Broadsides", by=owner)
    await server.click(await server.slash("/game delete"), "Confirm and erase")
    assert b"Broadsides" in stored(database)
    server.env.bot._connection.parse_guild_delete({"id": server.guild.id})
    await server.env.settle()
    later = clock.now() + 31 * clock.DAY
    monkeypatch.setattr(clock, "now", lambda: later)
    await server.env.bot.get_cog("Background").forget()
    assert b"Broadsides" not in stored(database)
