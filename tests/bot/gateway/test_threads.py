"""Opening a game in a thread of its own."""

import asyncio

from bot.protocol.threads import ThreadGame
from bot.store.scenarios import OFFERED
from rules import Player
from rules.game.opening import NewGame


def wanted(channel, server, red, blue):
    return ThreadGame("match-1", channel, server, "Ana v Ben", NewGame(OFFERED["sea"]), red, blue)


async def test_a_key_opens_one_game_even_after_it_is_deleted(table):
    game = wanted(table.session.channel, None, Player("ana", "Sam"), Player("ben", "Sam"))
    threads = table.dispatcher.threads
    first, second = await asyncio.gather(threads.open(game), threads.open(game))
    assert first == second
    await table.play("/help\nin Ana v Ben")
    assert [each.name for each in (await table.state()).players()] == ["Sam", "Sam 2"]
    await table("press Preset fleet")
    await table.dispatcher.store.games.erase(first.thread)
    assert await threads.open(game) == (None, first.game)
    assert not (await table.state()).seats


async def test_a_thread_gets_one_checklist_with_a_ping_across_a_restart(server):
    players = [Player(str(each.id), each.name) for each in (server.ana, server.ben)]
    game = wanted(str(server.channel.id), str(server.guild.id), *players)
    opened = await server.dispatcher.threads.open(game)
    await server.restart()
    assert await server.dispatcher.threads.open(game) == opened
    await server.env.advance_time(10)
    (thread,) = server.channel.threads
    (checklist,) = thread.history()
    assert (thread.name, str(thread.id)) == ("Ana v Ben", opened.thread)
    assert all(f"<@{each.id}>" in checklist.content for each in players)
    await server.ana.click(checklist, label="Preset fleet")
    (edited,) = thread.history()
    assert edited.content != checklist.content
