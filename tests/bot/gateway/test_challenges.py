"""Challenges, on Discord."""

import asyncio
import sqlite3

import discord
import pytest

from bot.base import clock
from bot.gateway import threads
from bot.gateway.registration import invite_link
from bot.service.erasing import erase
from tests.bot.features.club.test_challenges import stored
from tests.support.server import answer


async def test_a_challenge_is_accepted_after_a_restart_and_its_game_is_erasable(server, database):
    ana, ben = server.ana, server.ben
    offer = await server.slash("/game challenge points:200", player=ben)
    assert ben.mention in offer.content and not offer.ephemeral
    await server.restart()
    said = await server.click(offer, "Accept", by=ben)
    (thread,) = server.channel.threads
    assert thread.name == "ana v ben" and f"<#{thread.id}>" in said.content
    assert not server.channel.history()[0].components
    await server.env.advance_time(10)
    (checklist,) = thread.history()
    assert ana.mention in checklist.content and ben.mention in checklist.content
    assert "200 points" in checklist.content and "late" not in checklist.content
    assert checklist.attachments and "joins" not in checklist.content
    await erase(database, str(ben.id), "")
    for table in ("entries", "threads", "challenges"):
        assert str(ben.id) not in str(stored(database, table))


async def test_a_user_makes_ten_challenges_a_minute(server):
    for number in range(11):
        room = server.guild.create_text_channel(f"room-{number}")
        said = await server.slash("/game challenge", channel=room)
        assert said.ephemeral == (number == 10)
    assert "10 challenges in a minute" in said.content


async def test_declining_pings_the_challenger_and_names_stay_text(server):
    eve = server.guild.add_member(server.env.create_user("eve"), nick="@everyone")
    offer = await server.slash("/game challenge", player=eve)
    said = await server.click(offer, "Decline", by=eve)
    assert "\\@everyone" in offer.content and "\\@everyone" in said.content
    assert server.ana.mention in said.content
    assert not server.channel.history()[0].components


async def test_a_manager_can_withdraw_anyones_challenge(server):
    role = server.guild.create_role("Mod", permissions=discord.Permissions(manage_channels=True))
    mod = server.guild.add_member(server.env.create_user("mod"), roles=[role])
    said = await server.click(await server.slash("/game challenge"), "Withdraw", by=mod)
    assert "mod withdraws ana's challenge to anyone" in said.content


async def test_nobody_who_could_not_play_is_challenged(server):
    robot = server.guild.add_member(server.env.create_user("robot", bot=True))
    hidden = {server.ben: discord.PermissionOverwrite(view_channel=False)}
    staff = server.guild.create_text_channel("staff", overwrites=hidden)
    for player, words in (
        (server.ana, "yourself"),
        (robot, "A bot"),
        (server.ben, "cannot see"),
        (server.env.create_user("stranger"), "not here"),
    ):
        said = await server.slash("/game challenge", channel=staff, player=player)
        assert said.ephemeral and words in said.content


@pytest.mark.parametrize("status", [400, 403, 500])
async def test_a_thread_that_fails_leaves_the_challenge_open(server, status):
    offer = await server.slash("/game challenge")
    server.env.inject_error("POST", "/channels/*/threads", status=status)
    failed = await server.click(offer, "Accept", by=server.ben)
    assert failed.ephemeral and "still open" in failed.content and not server.channel.threads
    await server.click(failed, "Accept again", by=server.ben)
    assert "has been accepted" in (await server.click(offer, "Accept", by=server.ben)).content
    assert len(server.channel.threads) == 1


async def test_a_thread_that_is_slow_to_come_is_used_by_the_next_try(server, monkeypatch):
    offer = await server.slash("/game challenge")
    create, patience = discord.TextChannel.create_thread, threads.SEND_SECONDS

    async def slowly(*args, **options):
        await asyncio.sleep(0.05)
        return await create(*args, **options)

    monkeypatch.setattr(discord.TextChannel, "create_thread", slowly)
    monkeypatch.setattr(threads, "SEND_SECONDS", 0)
    assert "Try again" in (await server.click(offer, "Accept", by=server.ben)).content
    monkeypatch.setattr(threads, "SEND_SECONDS", patience)
    await server.click(offer, "Accept", by=server.ben)
    (thread,) = server.channel.threads
    assert thread.history()


async def test_a_thread_made_before_a_failed_save_is_used_after_a_restart(
    server, monkeypatch, errors
):
    async def fail(*_):
        raise sqlite3.OperationalError("disk I/O error")

    offer = await server.slash("/game challenge")
    with monkeypatch.context() as patch:
        patch.setattr(server.dispatcher.store.games, "append", fail)
        assert (await server.click(offer, "Accept", by=server.ben)).ephemeral
    assert errors.pop()
    await server.restart()
    await server.click(offer, "Accept", by=server.ben)
    (thread,) = server.channel.threads
    assert len(thread.history()) == 1


async def test_a_checklist_that_fails_to_post_comes_late(server):
    offer = await server.slash("/game challenge")
    server.env.inject_error("POST", "/channels/*/messages", status=500)
    await server.click(offer, "Accept", by=server.ben)
    await server.env.advance_time(6)
    (checklist,) = server.channel.threads[0].history()
    assert server.ana.mention in checklist.content and server.ben.mention in checklist.content


async def test_where_no_thread_can_be_made_it_says_why(server, database):
    denied = {server.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    closed = server.guild.create_text_channel("closed", overwrites=denied)
    said = await server.slash("/game challenge", channel=closed)
    assert said.ephemeral and "I need Create Public Threads here" in said.content
    voice = await server.slash("/game challenge", channel=server.guild.create_voice_channel("v"))
    direct = answer(await server.env.create_user("dee").slash("game challenge"))
    for said in (voice, direct):
        assert "only in a server's text channel or forum" in said.content
    assert not stored(database, "challenges")
    asked = int(invite_link(1).partition("permissions=")[2].partition("&")[0])
    assert discord.Permissions(asked).create_public_threads


@pytest.mark.parametrize("kind", ["text", "forum"])
async def test_from_inside_a_thread_the_game_goes_beside_it(server, kind):
    parent = getattr(server.guild, f"create_{kind}_channel")("club")
    start = {"content": "Hello"} if kind == "forum" else {"type": discord.ChannelType.public_thread}
    await server.env.bot.get_channel(parent.id).create_thread(name="chat", **start)
    await server.env.settle()
    offer = await server.slash("/game challenge", channel=parent.threads[0])
    await server.click(offer, "Accept", by=server.ben)
    assert [each.name for each in parent.threads] == ["chat", "ana v ben"]
    assert server.ben.mention in parent.threads[1].last_message.content


async def test_a_lapsed_challenge_and_a_deleted_channels_threads_are_forgotten(
    server, database, monkeypatch
):
    await server.click(await server.slash("/game challenge"), "Accept", by=server.ben)
    await server.slash("/game challenge")
    await server.env.bot.get_channel(server.channel.id).delete()
    await server.env.settle()
    now = clock.now()
    for days, table in ((14, "challenges"), (30, "threads")):
        assert stored(database, table)
        monkeypatch.setattr(clock, "now", lambda days=days: now + days * clock.DAY)
        await server.env.bot.get_cog("Background").forget()
        assert not stored(database, table)
    assert not stored(database, "games")
