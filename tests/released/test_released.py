"""What each released format left behind must keep working. Its files are never edited."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

import msgspec
import pytest

import rules
from bot.features.game.export import verify
from bot.features.game.narration.entries import lines_of
from bot.service.dispatcher import Dispatcher
from bot.store.encoding import read_events, read_state
from bot.store.format_1 import upgrade_state
from bot.store.store import open_store
from bot.ui.buttons import read_press
from bot.ui.commands import catalogue
from bot.ui.reply import Caller
from rules import Dice, Player, apply, sealed
from rules.core.pieces import Battery
from tests.support.league import concede, open_games, start_league
from tests.support.table import Table

RELEASED = Path(__file__).parent


@asynccontextmanager
async def table_at(stored, database):
    shutil.copy(RELEASED / stored, database)
    async with open_store(database) as store:
        yield Table(Dispatcher(store))


@pytest.fixture
async def format_1(database):
    async with table_at("format-1/games.sqlite", database) as table:
        yield table


@pytest.fixture
async def format_2(database):
    async with table_at("format-2/games.sqlite", database) as table:
        yield table


@pytest.mark.parametrize("stored", sorted(RELEASED.glob("*/games.sqlite")))
async def test_every_stored_game_opens_with_its_whole_history(stored, database):
    with closing(sqlite3.connect(f"{stored.as_uri()}?immutable=1", uri=True)) as released:
        listed = released.execute("SELECT channel, number, version FROM games").fetchall()
    async with table_at(stored, database) as table:
        games = table.dispatcher.store.games
        for channel, number, last in listed:
            newest = await games.numbered(channel, number)
            assert len(await games.entries(newest, 1, last)) == newest.version == last
            for version in range(1, last + 1):
                assert not (await games.at(channel, number, version)).damaged
            if room := channel.partition("terminal:")[2]:
                await table.play(f"in {room}\n/game status\n/game report\n/game export")


async def test_format_2s_games_are_as_they_were_and_play_on(format_2):
    said = await format_2.play("in finished sea\n/game status")
    assert "R2 Resolute, frigate: 8/15, burning" in said and "level is easy" in said
    assert "Reavers: 15 of 20 models" in await format_2.play("in finished land\n/game status")
    await format_2.play("in field\n/game status\npress Play my turn")
    await format_2.play("press Other machine\n/unit move Archers orders:2\npress Confirm")
    assert "with Archers" in await format_2("/unit show Captain")
    assert "Red ana, Blue ben" in await format_2.play("in ana v ben\n/game status")


async def test_format_2s_club_keeps_its_league_and_what_was_saved(format_2):
    assert "1. cleo 3 points" in await format_2.play("in lounge\n/league table")
    assert "Round 3 of 3" in await concede(format_2, "round 2: cleo v ana", "cleo")
    said = await format_2.play("in new\n/game new sea rules:Wide\n/fleet load Escort")
    assert "Red's fleet" in said and (await format_2.state()).options.gun_arc == "90"
    assert "Archers" in await format_2.play("in newer\n/army load Levy")


async def test_format_2s_game_on_discord_keeps_its_bulletin_and_reminders(format_2):
    store = format_2.dispatcher.store
    game = await store.games.latest("1456074443980800019")
    _, bulletin = await store.bulletins.find(game.id)
    assert (game.state.turn, bulletin.turn, game.waiting_since is None) == (1, 1, False)
    assert (await store.reminders.settings(game.channel, "1456074443980800020")).hours == 48


async def test_stored_games_are_as_they_were_and_play_on(format_1):
    assert "Score: Red 175, Blue 0" in await format_1.play("in finished harbour\n/game status")
    (export,) = (await format_1("/game export")).reply.files.values()
    assert "Verified" in verify(bytes(export).decode())
    assert "Red: ana. Blue: ben. Referee: rex." in await format_1.play("in land\n/game status")
    await format_1.play("as rex\n/turn next\n/game undo to:5")
    assert "carronade" in await format_1.play("in sea\n/turn next\n/ship show Gull")
    await format_1.play("as ana\nin computer")
    await format_1.attempt("/turn next")
    await format_1.attempt("/turn next")
    assert (await format_1.state()).round > 1


async def test_an_upgraded_database_takes_a_challenge(format_1):
    await format_1.play("in sea\n/game challenge ben\nas ben\npress Accept\nin ana v ben")
    assert "Red ana, Blue ben" in await format_1("/game status")


@pytest.mark.parametrize("export", sorted(RELEASED.glob("*/export.json")))
def test_a_released_export_verifies(export):
    assert "Verified" in verify(export.read_text(encoding="utf-8"))


@pytest.mark.parametrize("surface", sorted(RELEASED.glob("*/surface.txt")))
def test_released_commands_keep_their_options_in_order(surface):
    *commands, names = (line.split(":") for line in surface.read_text().splitlines())
    assert set(names[1].split()) <= set(rules.__all__)
    for name, options in commands:
        now = [option.display_name for option in catalogue()[name[1:]].parameters]
        assert now[: len(options.split())] == options.split()


def rows(name):
    paths = sorted(RELEASED.glob(f"*/{name}.jsonl"))
    return [(p.parent, json.loads(line)) for p in paths for line in p.read_bytes().splitlines()]


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def holds(now, then):
    """Whether all that was there still is. Later releases may add to it."""
    if isinstance(then, dict):
        # A profile is stored as a list of its fields, so it grows at its end.
        if isinstance(profile := then.get("profile"), list):
            now = now | {"profile": now["profile"][: len(profile)]}
        return all(key in now and holds(now[key], value) for key, value in then.items())
    return now == then


def test_a_button_of_every_kind_means_what_it_did():
    for _, row in rows("requests"):
        assert holds(as_json(read_press(row["id"]).request), row["request"]), row


@pytest.mark.parametrize(
    ("folder", "button"), rows("buttons"), ids=[row["label"] for _, row in rows("buttons")]
)
async def test_a_button_left_in_a_channel_still_does_its_job(database, folder, button):
    """`events` is what the release saved first for this press, with the same dice."""
    shutil.copy(folder / "buttons.sqlite", database)
    channel, player = f"terminal:{button['room']}", Player(button["player"], button["player"])
    press = read_press(button["id"])
    async with open_store(database) as store:
        reply = await Dispatcher(store, lambda: "another seed").handle(
            Caller(player, channel), press.filled(button["pasted"]) if "pasted" in button else press
        )
        assert reply.ok == button["ok"], reply.text
        assert bool(reply.shows) == bool(button["events"])
        if reply.shows:
            game = await store.games.latest(channel)
            first = next(version for each, version in reply.shows if each == game.id)
            (entry,) = await store.games.entries(game, first, first)
            assert entry.events[0].__struct_config__.tag == button["events"][0]


def test_an_event_of_every_kind_is_read_whole_and_told():
    for _, row in rows("events"):
        (event,) = read_events(json.dumps([row["stored"]]))
        assert holds(as_json(event), row["stored"]), row
        assert lines_of([event]), row


def test_what_can_be_read_does_not_depend_on_what_was_imported():
    script = """if True:
        import json, sys
        from bot.protocol.buttons import read_press
        from bot.store.decoding import read_events
        ids, events = json.load(sys.stdin)
        print(len([read_press(each) for each in ids]), len(read_events(json.dumps(events))))"""
    ids, events = [r["id"] for _, r in rows("requests")], [r["stored"] for _, r in rows("events")]
    done = subprocess.run(
        [sys.executable, "-c", script],
        input=json.dumps([ids, events]),
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == [str(len(ids)), str(len(events))], done.stderr


def test_a_stored_state_is_read_whole():
    for folder, then in rows("states"):
        if folder.name != "format-1":
            assert holds(as_json(read_state(json.dumps(then).encode())), then)


def test_a_state_of_format_1_keeps_every_field_of_every_piece():
    for then in (row for folder, row in rows("states") if folder.name == "format-1"):
        state = upgrade_state(json.dumps(then))
        shelves = {"ships": state.platforms, "units": state.units, "sections": state.sections}
        for shelf, pieces in shelves.items():
            assert [str(key) for key in pieces] == list(then.get(shelf, {}))
            for key, fields in then.pop(shelf, {}).items():
                piece = pieces[int(key)]
                if isinstance(piece, Battery):
                    assert not fields.pop("masts")
                    fields.pop("fired", None)  # it only ever stopped a ship from moving
                assert holds(as_json({name: getattr(piece, name) for name in fields}), fields)
        assert holds(as_json(state), then)


def test_a_program_still_finds_the_fields_of_what_it_is_given():
    orders = (
        rules.AddShip("frigate", "Hammer", "1 flaming bolt thrower bow"),
        rules.Ignite("hedge"),
        rules.FireBroadside("Hammer", "Hedge"),
        rules.EndTurn(),
    )
    state, told = rules.State(), []
    for order, faces in zip(orders, ([1, 1], [1], [], []), strict=True):
        if isinstance(order, rules.FireBroadside):
            assert state.sections[3].tested
            state, _ = apply(state, rules.EndTurn(), Dice(sealed("", "")))
        state, events = apply(state, order, Dice(lambda *_: 6, faces))
        told += events
    *_, lit = (each for each in told if type(each).__name__ == "IgnitionTested")
    assert (lit.section, lit.source) == ("Hedge", "R1 Hammer's shot")
    assert next(each for each in told if type(each).__name__ == "BurnTested").section == "Hedge"
    assert (state.ships[1].fired, state.ships[1].moved, state.units[2].has_shot) == (
        True,
        False,
        False,
    )


async def test_a_league_can_be_played_beside_stored_games(format_1):
    await start_league(format_1, "ana ben")
    ((_, _, room),) = await open_games(format_1)
    assert "ana wins Cup" in await concede(format_1, room, "ben")
