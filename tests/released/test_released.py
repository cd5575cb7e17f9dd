"""What each released format left behind must keep working. Its files are never edited."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

import rules
from bot.present.export import verify
from bot.present.narration.entry import lines_of
from bot.protocol.buttons import read_press
from bot.protocol.catalogue import catalogue
from bot.protocol.reply import Caller
from bot.service.dispatcher import Dispatcher
from bot.store.decoding import read_events
from bot.store.format_1 import upgrade_state
from bot.store.store import open_store
from rules import Dice, Player, apply, sealed
from rules.model.pieces import Battery
from tests.support.league import concede, open_games, start_league
from tests.support.table import Table

RELEASED = Path(__file__).parent


@pytest.fixture
async def format_1(database):
    shutil.copy(RELEASED / "format-1/games.sqlite", database)
    async with open_store(database) as store:
        yield Table(Dispatcher(store))


@pytest.mark.parametrize("room", ["finished harbour", "finished sea", "land", "sea", "computer"])
async def test_a_stored_game_opens_with_its_whole_history(format_1, room):
    await format_1.play(f"in {room}\n/game status\n/game report\n/game export")
    games = format_1.dispatcher.store.games
    newest = await games.latest(format_1.session.channel)
    for version in range(1, newest.version + 1):
        assert not (await games.at(newest.channel, newest.number, version)).damaged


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
        now = now | {"profile": now["profile"][:9]} if isinstance(now.get("profile"), list) else now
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


def test_a_stored_state_keeps_every_field_of_every_piece():
    for _, then in rows("states"):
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
