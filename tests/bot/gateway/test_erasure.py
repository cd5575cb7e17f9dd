"""Erasing channels, servers and users."""

import asyncio
import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.base import clock
from bot.base.problem import Problem
from bot.features.game.export import verify
from bot.service.erasing import erase
from bot.store.encoding import decompress
from bot.stored_records import to_json
from bot.ui.buttons import Press, read_press
from bot.ui.queries.general import Export
from bot.ui.reply import Caller
from rules import Player
from rules.core.players import COMPUTER
from tests.support.server import answer
from tests.support.wire import RUN, Discord, until
from tests.support.wire_records import snowflake
from tests.support.wire_server import SERVER

LONG = "The Very Long Name of a Piece of Terrain"
REFUSED_WITH_LONG_BUTTONS = f'/terrain add tent "{LONG[4:]}" near:"{LONG}"'


def rows(database, query):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query).fetchall()


def stored(database):
    """Every byte of the database's files, and of its states once unpacked."""
    states = [decompress(state) for (state,) in rows(database, "SELECT state FROM states")]
    files = [path.read_bytes() for path in (database, Path(f"{database}-wal")) if path.exists()]
    return b"".join(states + files)


def posts(server):
    sent = server.env.http_requests
    return [each.json["content"] for each in sent if each.path.endswith("/messages")]


@pytest.fixture
def wait(server, monkeypatch):
    real, skipped = clock.now, [0]
    monkeypatch.setattr(clock, "now", lambda: real() + skipped[0])

    async def wait(days):
        skipped[0] += days * clock.DAY
        await server.env.bot.get_cog("Background").forget()

    return wait


async def test_erased_text_is_in_no_file_and_other_channels_keep_theirs(table, database):
    await table.play("in other\n/roll d6 remembered\nin table")
    await table.play("/roll d6 forgotten\n" * 250 + "/game delete\npress Confirm")
    assert (b"forgotten" in stored(database), b"remembered" in stored(database)) == (False, True)
    assert b"terminal:table" not in stored(database)


async def test_an_erasure_that_a_reader_held_up_is_finished_later(table, database):
    await table.play("/roll d6 forgotten\n/game delete")
    with closing(sqlite3.connect(database, isolation_level=None)) as backup:
        backup.executescript("BEGIN; SELECT * FROM entries")
        await table("press Confirm")
    await table.dispatcher.store.purger.resume()
    assert b"forgotten" not in stored(database)


@pytest.mark.parametrize("lost", [False, True])
async def test_an_erasure_is_announced_once_even_if_its_reply_is_lost(server, lost):
    await server.slash("/roll d6")
    asked = await server.slash("/game delete")
    if lost:
        server.env.inject_error("POST", "/interactions/*", status=404)
    await server.ana.click(asked, label="Confirm and erase")
    await server.restart()
    for _ in range(3):
        await server.env.advance_time(15)
    assert ["ana erased this channel's 1 game" in each for each in posts(server)] == [True] * lost


async def test_any_use_keeps_the_games_of_a_server_with_no_bot_user(server, wait, database):
    await server.slash("/weather set Blizzard")
    server.env.bot._connection.parse_guild_delete({"id": server.guild.id})
    await server.env.settle()
    for _ in range(3):
        await wait(20)
        assert "Blizzard" in (await server.slash("/weather show")).content
    await wait(0)
    await wait(30)
    assert not rows(database, "SELECT * FROM games")


async def test_a_deleted_channel_with_no_game_leaves_nothing(server, wait, database):
    channel = str(server.channel.id)
    await server.slash(REFUSED_WITH_LONG_BUTTONS)
    await server.dispatcher.store.refused_posts.add(channel)
    server.env.bot._connection.parse_channel_delete({"id": channel, "guild_id": server.guild.id})
    await server.env.settle()
    await wait(29)
    assert rows(database, "SELECT * FROM long_requests")
    await wait(1)
    assert channel.encode() not in stored(database)


async def test_a_slow_save_of_a_channels_use_does_not_cancel_its_deletion(
    server, database, monkeypatch
):
    background, channels = server.env.bot.get_cog("Background"), server.dispatcher.store.channels
    note_use, delays = channels.note_use, [0, 0.2]

    async def slow_the_first_time(used):
        await asyncio.sleep(delays.pop())
        await note_use(used)

    await server.slash("/roll d6")
    monkeypatch.setattr(channels, "note_use", slow_the_first_time)
    await asyncio.gather(
        background.save_pending(), background.on_guild_channel_delete(server.channel)
    )
    assert rows(database, "SELECT deleted_at IS NOT NULL FROM channels") == [(1,)]


async def test_an_erased_user_is_gone_and_the_others_play_on(server, database):
    gone = server.ben = server.guild.add_member(server.env.create_user("Zebedee"))
    await server.slash("/game join Blue", by=gone)
    await server.slash("/ship add sloop Wren", by=gone)
    await server.slash("/game leave", by=gone)
    await server.play_duel()
    await server.slash("/turn remind 5", by=gone)
    await server.slash('/roll d6 "for zebedee"', by=gone)
    await server.slash("/game undo")
    assert "from 1 game" in await erase(database, str(gone.id), "")

    await server.slash("/roll d6")  # the game in the bot's memory must not be written back
    await server.slash("/game join Blue", by=server.guild.add_member(server.env.create_user("cal")))
    channel = str(server.channel.id)
    state = await server.dispatcher.state_of(channel)
    assert {player.name for player in state.players()} == {"ana", "cal"}
    await server.click(await server.slash("/game end"), "Confirm")
    assert b"zebedee" not in stored(database).lower()
    assert str(gone.id).encode() not in stored(database)
    reply = await server.dispatcher.handle(Caller(Player("1", "ana"), channel), Press(Export()))
    (export,) = map(bytes, reply.files.values())
    assert "Verified" in verify(export.decode())
    assert json.loads(export)["entries"][0]["player"]["name"] == "Erased player"


async def test_a_game_in_memory_does_not_write_back_a_user_who_had_left(server, database):
    await server.slash("/game join Blue", by=server.ben)
    await server.slash("/game leave", by=server.ben)
    await erase(database, str(server.ben.id), "")
    for _ in range(2):
        await server.slash("/weather set Blizzard")
    assert (await server.dispatcher.state_of(str(server.channel.id))).weather
    assert str(server.ben.id).encode() not in stored(database)


async def test_a_user_named_like_a_side_breaks_no_game(server, database):
    red = server.guild.add_member(server.env.create_user("Red"))
    await server.slash("/game join Red", by=red)
    await server.slash("/ship add sloop Wren", by=red)
    await erase(database, str(red.id), "")
    await server.env.advance_time(6)
    assert "Erased player joins Red" in (await server.slash("/game log")).content


async def test_a_finished_game_in_memory_gets_no_successor_once_erased(server, database):
    await server.slash("/roll d6")
    await server.click(await server.slash("/game end"), "Confirm")
    await erase(database, None, str(server.channel.id))
    for _ in range(2):
        await server.slash("/weather set Blizzard")
    assert rows(database, "SELECT DISTINCT number FROM games") == [(1,)]


async def test_the_host_is_told_of_a_missing_database(database):
    with pytest.raises(Problem, match="no database"):
        await erase(database, None, "1")


async def test_help_says_what_is_stored(table):
    said = await table("/help privacy")
    assert "/game delete" in said
    assert "upgraded I make a copy of all this, and delete it after 7 days" in said


async def save_rules_in_dm(user, name):
    await user.slash("game option", name="gun-arc", value="90")
    assert "Saved" in answer(await user.slash("game save-rules", name=name)).content


@pytest.mark.parametrize("whose", ["user", "channel"])
async def test_a_dms_saved_rules_outlast_its_games_but_not_its_erasure(server, database, whose):
    ana = server.ana.user
    await save_rules_in_dm(ana, "Broadsides")
    await save_rules_in_dm(server.ben.user, "Carronades")
    await ana.click(answer(await ana.slash("game delete")), label="Confirm and erase")
    assert len(rows(database, "SELECT * FROM games")) == 1
    assert "Broadsides" in answer(await ana.slash("game save-rules")).content

    await erase(database, str(ana.id) if whose == "user" else None, str(ana.dm_channel.id))
    assert (b"Broadsides" in stored(database), b"Carronades" in stored(database)) == (False, True)
    assert str(ana.id).encode() not in stored(database)


async def test_rules_saved_in_a_dm_before_the_upgrade_are_erased_with_their_player(database):
    shutil.copy(Path(__file__).parents[2] / "released/format-2/games.sqlite", database)
    with closing(sqlite3.connect(database, isolation_level=None)) as old:
        ((channel,),) = old.execute("SELECT channel FROM games LIMIT 1")
        old.execute(
            "UPDATE entries SET player = iif(version = 1, ?, ?) "
            "WHERE game IN (SELECT id FROM games WHERE channel = ?)",
            (to_json(Player("7" * 18, "ana")), to_json(COMPUTER), channel),
        )
        for owner, name in ((f"channel {channel}", "Broadsides"), ("server 1", "Carronades")):
            old.execute("INSERT INTO saved VALUES (?1, 'rules', ?2, ?2, '', '{}')", (owner, name))
    await erase(database, "7" * 18, "")
    assert (b"Broadsides" in stored(database), b"Carronades" in stored(database)) == (False, True)


async def test_deleting_a_channels_games_spares_challenges_and_saved_lists(table):
    await table.play("/game new sea\npress Join Red\npress Preset fleet\n/fleet save Raiders")
    await table.play("/game delete\npress Confirm\n/roll d6")
    offer = await table("/game challenge", by="ben")
    await table.play("/game delete\npress Confirm")
    assert "Raiders" in await table("/fleet load")
    accept = read_press(offer.reply.buttons[0].id)
    caller = Caller(Player("cleo", "cleo"), table.session.channel)
    assert "The game is in" in (await table.dispatcher.handle(caller, accept)).text


async def test_a_challenge_that_was_spared_still_goes_with_its_channel(table, database):
    await table.play("/roll d6\n/game challenge\n/game delete\npress Confirm")
    store = table.dispatcher.store
    await store.channels.note_deleted(table.session.channel, 1)
    await store.games.erase_of_channels_deleted_before(1)
    assert b"terminal:table" not in stored(database)


@pytest.mark.parametrize("lost", [False, True])
async def test_erasing_pings_the_other_players_even_if_the_reply_is_lost(server, lost):
    await server.play_duel()
    asked = await server.slash("/game delete")
    if lost:
        server.env.inject_error("POST", "/interactions/*", status=404)
    await server.ana.click(asked, label="Confirm and erase")
    for _ in range(3):
        await server.env.advance_time(15)
    bodies = [
        each.json.get("data", each.json)
        for each in server.env.http_requests
        if each.json and isinstance(each.json, dict)
    ]
    *_, told = (each for each in bodies if "ana erased" in (each.get("content") or ""))
    assert ("Posted late" in told["content"]) == lost
    assert f"<@{server.ben.id}>" in told["content"]
    assert list(map(int, told["allowed_mentions"]["users"])) == [server.ben.id]


async def test_the_players_of_earlier_games_are_pinged_too(duel):
    await duel.play("/game end\npress Confirm and concede\n/game new sea\n/game delete")
    assert [each.id for each in (await duel("press Confirm")).reply.ping] == ["ben"]


async def test_an_erased_user_is_not_kept_in_a_notice(server, database):
    await server.play_duel()
    asked = await server.slash("/game delete")
    server.env.inject_error("POST", "/interactions/*", status=404)
    await server.ana.click(asked, label="Confirm and erase")
    assert str(server.ben.id).encode() in stored(database)
    await erase(database, str(server.ben.id), "")
    assert str(server.ben.id).encode() not in stored(database)


async def test_an_outsider_with_a_seat_cannot_erase_a_challenges_game(table):
    await table.play("/game challenge @ben\nas ben\npress Accept\nin ana v ben")
    await table("/game join Blue", by="cal")
    for player in ("ben", "ana"):
        if (await table.state()).requests:
            await table("press Allow", by=player)
    assert (await table.state()).seat_of(Player("cal", "cal"))
    await table.refuses("/game delete", "two players who arranged", by="cal")
    said = await table.play("as ben\n/game delete\npress Confirm")
    assert {each.id for each in said.reply.ping} == {"ana", "cal"}


async def test_joining_someone_elses_set_up_gives_no_right_to_erase_it(table):
    await table.play("/game new sea\npress Join Red\nas cal\n/game join Blue")
    await table.refuses("/game delete", "You joined ana's game")
    await table.play("/game end\npress Confirm")
    await table.refuses("/game delete", "You joined ana's game")
    assert "ana erased" in await table.play("as ana\n/game delete\npress Confirm")


async def test_a_player_of_an_earlier_game_can_erase_a_set_up_that_they_joined(duel):
    await duel.play("/game end\npress Confirm and concede\n/game new sea\n/game join Red")
    said = await duel.play("as ben\n/game join Blue\n/game delete\npress Confirm")
    assert "ben erased this channel's 2 games" in said


class WithThreads(Discord):
    """A room called `parent/name` is a thread that the bot has not cached."""

    async def deliver(self, exchange):
        channel = exchange.payload["channel"]
        parent, is_thread, _ = channel["name"].partition("/")
        if is_thread:
            since = "2026-01-01T00:00:00+00:00"
            about = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": since}
            channel |= {"type": 11, "parent_id": snowflake(parent), "owner_id": "1"}
            channel |= {"message_count": 0, "member_count": 0, "thread_metadata": about}
        await super().deliver(exchange)

    async def announce(self, event, room, **more):
        channel = {"id": snowflake(room), "guild_id": SERVER, "name": room, "position": 0}
        await self._dispatch(self._socket, event, channel | {"type": 0} | more)


async def test_the_real_process_erases_deleted_channels_and_what_the_host_asks(database):
    def channels(where):
        return {channel for (channel,) in rows(database, f"SELECT id FROM channels WHERE {where}")}

    async with WithThreads(database) as discord:
        await discord.start()
        deleted = ["hall", "hall/nook", "inn/loft"]
        for room in (*deleted, "inn", "yard"):
            await discord.slash("/weather set Blizzard", room)
        await discord.announce("CHANNEL_CREATE", "hall")
        await discord.announce("CHANNEL_DELETE", "hall")
        await discord.announce("THREAD_DELETE", "inn/loft", type=11, parent_id=snowflake("inn"))
        await until(lambda: channels("deleted_at") == set(map(snowflake, deleted)), 20)

        host = await asyncio.create_subprocess_exec(
            *(Path(sys.executable).with_name("weathergage"), "erase", "--channel"),
            snowflake("yard"),
            env={"DATABASE_PATH": str(database)},
            cwd=database.parent,
        )
        assert await host.wait() == 0
        await discord.slash("/roll d6", "yard")
        assert "Blizzard" not in (await discord.slash("/weather show", "yard")).text

        assert await discord.stop() == 0
        await discord.start(f"import bot.gateway.background as b; b.KEPT_DAYS = 0\n{RUN}")
        await until(lambda: not channels("deleted_at"), 20)
        assert "Blizzard" in (await discord.slash("/weather show", "inn")).text
        assert "Blizzard" not in (await discord.slash("/weather show", "hall/nook")).text
    assert "Traceback" not in discord.log.read_text()
