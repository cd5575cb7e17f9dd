"""Trouble with a channel, the disk or one game."""

import sqlite3
from contextlib import closing

import discord
import pytest

from bot.store.encoding import compress


def posts(server):
    return [each for each in server.env.http_requests if each.path.endswith("/messages")]


@pytest.mark.parametrize("status", [403, 404])
async def test_a_channel_that_refuses_is_left_until_its_next_order(server, status):
    server.env.inject_error("POST", "/interactions/*", status=404)
    server.env.inject_error("POST", "/channels/*", status=status)
    await server.ana.slash(server.channel, "roll", dice="d6", label="lost")
    await server.env.advance_time(60)
    assert len(posts(server)) == 1
    await server.slash("/roll d6")
    await server.env.advance_time(60)
    assert len(posts(server)) == 2
    assert "(lost)" in server.channel.last_message.content


async def test_a_late_result_arrives_within_fifteen_seconds(server):
    server.env.inject_error("POST", "/interactions/*", status=404)
    await server.ana.slash(server.channel, "game new", scenario="sea")
    await server.env.advance_time(15)
    assert server.channel.last_message.attachments
    assert "Red ana" in (await server.click(server.channel.last_message, "Join Red")).content


async def test_a_missing_permission_is_named(server):
    mute = {server.guild.me: discord.PermissionOverwrite(send_messages=False)}
    channel = server.guild.create_text_channel("mute", overwrites=mute)
    assert "I need Send Messages" in (await server.slash("/roll d6", channel=channel)).content


async def test_a_full_disk_refuses_the_order_and_changes_nothing(table, errors):
    await table("/ship add sloop Wren")
    order = "/roll 1000d1000"  # too much for the room left in any page
    connection = table.dispatcher.store.games._writer
    await connection.execute_fetchall("PRAGMA max_page_count = 1")
    await table.refuses(order, "disk is full", "nothing has changed")
    await connection.execute_fetchall("PRAGMA max_page_count = 100000")
    await table(order)
    assert "disk is full" in errors.pop().getMessage()


async def test_a_locked_database_refuses_the_order_and_changes_nothing(table, database, errors):
    await table.dispatcher.store.games._writer.execute_fetchall("PRAGMA busy_timeout = 10")
    with closing(sqlite3.connect(database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await table.refuses("/weather roll summer", "locked", "nothing was rolled")
    await table("/weather roll summer")
    assert "locked" in errors.pop().getMessage()


@pytest.mark.parametrize("rubbish", [b"{", compress(b'{"turn": "soon"}')])
async def test_an_unreadable_game_harms_no_other_and_can_be_replaced(table, database, rubbish):
    await table.play("in other\n/turn next\nin table\n/turn next")
    with closing(sqlite3.connect(database)) as other, other:
        other.execute("UPDATE states SET state = ? WHERE rowid = 2", (rubbish,))
    await table.refuses("/weather roll summer", "damaged", "/game new")
    await table.play("/game new land\n/turn next\n/game delete\npress Confirm\nin other")
    assert "Blue's turn" in await table("/turn next")
