"""The cogs, through a simulated Discord."""

import asyncio

import discord
import pytest

from bot.gateway import responding
from bot.ui.commands import catalogue
from tests.support.discord_limits import command_faults
from tests.support.server import answer

# Free text, which has no names to complete.
UNCOMPLETED = {
    "effects",
    "handlers",
    "special",
    "name",
    "guns",
    "label",
    "profile",
    "text",
    "at",
    "orders",
}
SAMPLES = {"integer": 1, "number": 1.0, "boolean": False, "string": "x"}


async def test_the_headline_commands_need_no_set_up(server):
    assert "**Weather: " in (await server.slash("/weather roll summer")).content
    await server.slash('/weather set "Dead Cold"')  # in case it was raining
    assert "needs 3+" in (await server.slash("/fire ignite hedge")).content
    await server.slash("/ship add frigate Hammer")
    await server.slash("/ship add dreadnought Grimnar")
    shots = await server.slash("/ship fire-broadside")
    assert shots.ephemeral
    volley = await server.click(shots, shots.components[-1]["components"][-1]["label"])
    assert not volley.ephemeral
    assert "/30" in volley.content
    assert "Round 1, Red's turn" in (await server.slash("/turn next")).content


async def test_a_refusal_is_private(server):
    refusal = await server.slash("/weather roll monsoon")
    assert refusal.ephemeral
    assert "summer" in refusal.content


async def test_each_channel_thread_post_and_dm_is_its_own_game(server):
    await server.slash("/weather set Blizzard")
    guild = server.env.bot.get_guild(server.guild.id)
    forum = server.guild.create_forum_channel("battles")
    await server.env.settle()
    public = discord.ChannelType.public_thread
    await guild.get_channel(server.channel.id).create_thread(name="side table", type=public)
    await guild.get_channel(forum.id).create_thread(name="a battle", content="Begin")
    await server.env.settle()
    for place in (server.channel.threads[0], forum.threads[0]):
        assert "No weather" in (await server.slash("/weather show", channel=place)).content
    alone = await server.env.create_user("cal").slash("weather show")
    assert "No weather" in alone.response.content
    assert "Blizzard" in (await server.slash("/weather show")).content


async def test_a_button_outlives_a_restart_but_not_its_turn(server):
    turn = await server.slash("/turn next")
    status = await server.slash("/game status")
    await server.restart()
    assert "Blue's turn" in (await server.click(turn, "End turn")).content
    stale = await server.click(status, "End turn")
    assert stale.ephemeral
    assert "moved on" in stale.content


async def test_commands_are_registered_only_when_they_have_changed(server):
    await server.restart()
    assert sum(request.method == "PUT" for request in server.env.http_requests) == 1


async def test_autocomplete_offers_names_and_its_labels_are_understood(server):
    for number in range(30):
        await server.slash(f'/ship add sloop "Wren {number}"')
    offered = await server.ana.autocomplete(server.channel, "ship show", "ship", "")
    assert len(offered) == 25
    shown = await server.ana.slash(server.channel, "ship show", ship=offered[1]["name"])
    assert "**B1 Wren 1**" in shown.response.content


async def test_an_unexpected_error_is_logged_and_changes_nothing(server, errors, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bot.service.dispatcher.result_reply", None)
        failed = await server.slash("/weather set Blizzard")
    assert failed.ephemeral
    assert "nothing has changed" in failed.content
    assert errors.pop().exc_info
    assert "No weather" in (await server.slash("/weather show")).content


@pytest.mark.parametrize(("line", "private"), [("/turn next", False), ("/weather roll x", True)])
async def test_a_slow_answer_is_deferred_and_keeps_its_privacy(server, monkeypatch, line, private):
    handle = server.dispatcher.handle

    async def slowly(*arguments):
        await asyncio.sleep(0.02)
        return await handle(*arguments)

    monkeypatch.setattr(responding, "DEFER_AFTER_SECONDS", 0)
    monkeypatch.setattr(server.dispatcher, "handle", slowly)
    assert (await server.slash(line)).ephemeral == private
    assert len(server.channel.history(viewer=server.ben)) == (0 if private else 1)


async def test_every_command_is_described_within_discords_limits(server):
    (registration,) = (request for request in server.env.http_requests if request.method == "PUT")
    assert registration.json and not list(command_faults(registration.json))


async def test_every_command_answers(server):
    for name, command in catalogue().items():
        required = {
            o.display_name: o.choices[0].value if o.choices else SAMPLES[o.type.name]
            for o in command.parameters
            if o.required
        }
        result = await server.ana.slash(server.channel, name, **required)
        assert result.modal or answer(result).content, name


# For each option, one thing that it must offer at the table that the test lays.
COMPLETIONS = {
    "R1 Hammer": "ship engage aboard target",
    "B1 Battery 1": "battery",
    "Orcs": "challenge unit with squads target to wizard",
    "fire": "lore",
    "Fire Ball": "spell spells stop",
    "Tavern": "target engage terrain first second near inside beside",
    "ana": "player",
    "fiery breath S4": "rule",
    "summer": "season",
    "Blizzard": "condition",
    "frigate": "type",
    "hedge": "kind",
    "NE": "heading",
    "undead": "traits",
    "no-sails": "traits",
    "bow": "weapon like",
    "25x50": "base",
    "lance": "melee",
    "D3": "hits wounds",
    "cannon": "weapon",
    "sunk": "state",
    "harbour": "scenario",
    "club": "rules",
    "gun-arc": "name",
    "90": "value",
    "2d6": "dice",
    "Lightning": "topic",
    "Town militia": "army",
    "forest": "theme",
    "swarm": "fleet",
    "Old Guard": "name",
}


async def test_every_name_completes_with_what_it_can_take(server):
    for line in (
        "/game new harbour",
        "/ship add frigate Hammer",
        "/battery add cannon",
        '/unit add Orcs traits:"wizard 1"',
        '/magic spells Orcs fire "Fire Ball"',
        "/fire ignite Tavern force:true",
        '/rule define "Old Guard" stubborn',
        '/fleet save "Old Guard"',
        '/army save "Old Guard"',
        "/game join Red",
    ):
        await server.slash(line)
    staff = server.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    manager = server.guild.add_member(server.env.create_user("olga"), roles=[staff])
    await server.slash("/game option gun-arc 90")
    await server.slash('/game save-rules "Old Guard"', by=manager)
    for name, command in catalogue().items():
        for option in (o for o in command.parameters if o.type.name == "string" and not o.choices):
            spelled = option.display_name
            if not option.autocomplete:
                assert spelled in UNCOMPLETED
                continue
            wanted = [value for value, names in COMPLETIONS.items() if spelled in names.split()]
            offered = [
                choice["value"]
                for value in wanted
                for choice in await server.ana.autocomplete(
                    server.channel, name, spelled, value[:3]
                )
            ]
            assert set(wanted) & set(offered), f"/{name} {spelled}"
