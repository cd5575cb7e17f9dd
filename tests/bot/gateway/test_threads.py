"""Opening a game in a thread of its own."""

import asyncio

import discord
import pytest

from bot.features.game.scenario_files import OFFERED
from bot.stored_records import ThreadGame
from rules import Player
from rules.core.refusal import Refusal
from rules.record import replace
from rules.table.new_game import NewGame


def wanted(channel, server, red, blue):
    return ThreadGame("match-1", channel, server, "Ana v Ben", NewGame(OFFERED["sea"]), red, blue)


def between(server):
    players = [Player(str(each.id), each.name) for each in (server.ana, server.ben)]
    return wanted(str(server.channel.id), str(server.guild.id), *players)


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
    game = between(server)
    opened = await server.dispatcher.threads.open(game)
    await server.restart()
    assert await server.dispatcher.threads.open(game) == opened
    await server.env.advance_time(10)
    (thread,) = server.channel.threads
    (checklist,) = thread.history()
    assert (thread.name, str(thread.id)) == ("Ana v Ben", opened.thread)
    assert all(f"<@{each.id}>" in checklist.content for each in (game.red, game.blue))
    await server.ana.click(checklist, label="Preset fleet")
    (edited,) = thread.history()
    assert edited.content != checklist.content


async def test_a_thread_that_was_made_just_before_a_crash_is_used(server):
    game = between(server)
    made = await server.dispatcher.threads.discord.make(game)
    await server.restart()
    assert (await server.dispatcher.threads.open(game)).thread == made.id
    assert len(server.channel.threads) == 1


async def test_games_of_one_name_share_no_thread_though_it_is_empty_or_erased(server):
    games = [replace(between(server), key=f"match-{number}") for number in range(3)]
    threads = server.dispatcher.threads
    server.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    first, second = await asyncio.gather(*map(threads.open, games[:2]))
    await server.env.advance_time(10)
    await server.dispatcher.store.games.erase(first.thread)
    third = await threads.open(games[2])
    assert len({first.thread, second.thread, third.thread}) == 3


async def test_a_slow_thread_that_another_game_has_taken_is_not_shared(server, monkeypatch):
    slow, other = (replace(between(server), key=key) for key in ("slow", "other"))
    threads, create = server.dispatcher.threads, discord.TextChannel.create_thread
    answered = asyncio.Event()

    async def slowly(*args, **options):
        thread = await create(*args, **options)
        await answered.wait()
        return thread

    with monkeypatch.context() as patch:
        patch.setattr(discord.TextChannel, "create_thread", slowly)
        patch.setattr("bot.gateway.threads.SEND_SECONDS", 0.01)
        with pytest.raises(Refusal, match="Try again"):
            await threads.open(slow)
    answered.set()
    await server.env.settle()
    taken = await threads.open(other)
    assert len(server.channel.threads) == 1
    assert (await threads.open(slow)).thread != taken.thread
