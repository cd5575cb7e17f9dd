"""What each released format left behind must keep working. Its files are never edited."""

import json
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import asynccontextmanager, closing
from pathlib import Path

import msgspec
import pytest

import rules
from bot.features.game.export import verify
from bot.features.game.narration.entries import event_lines
from bot.service.dispatcher import Dispatcher
from bot.store import old_notes
from bot.store.encoding import compress, read_events, unpack_state
from bot.store.old_formats import events_from_format_2, from_format_1, state_from_format_2
from bot.store.store import open_store
from bot.ui.buttons import read_press
from bot.ui.commands import catalogue
from bot.ui.queries.general import OldButton
from bot.ui.reply import Caller
from rules import Player
from rules.core.orders import read_order
from rules.core.units import LastRound
from rules.data.special_rules import SPECIAL_RULES
from rules.land.listing_units import SetUnit
from rules.record import replace
from rules.sea.prices import ship_points
from rules.units.unit_spec import UnitSpec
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


@pytest.mark.parametrize("stored", sorted(RELEASED.glob("*/*.sqlite")))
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
            if stored.name == "games.sqlite" and (room := channel.partition("terminal:")[2]):
                await table.play(f"in {room}\n/game status\n/game report\n/game export")


async def test_format_2s_games_are_as_they_were_and_play_on(format_2):
    said = await format_2.play("in finished sea\n/game status")
    assert "R2 Resolute, frigate: 8/15, burning" in said and "level is easy" in said
    assert "Reavers: 15 of 20 models" in await format_2.play("in finished land\n/game status")
    await format_2.play("in field\n/game status\npress Play my turn")
    await format_2.play("press Other machine\n/unit move Archers orders:2\npress Confirm")
    assert "with Archers" in await format_2("/unit show Captain")
    assert "Red ana, Blue ben" in await format_2.play("in ana v ben\n/game status")
    assert "cal asks to join Red" in await format_2("/game join Red", by="cal")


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


def rows(name, formats="[12]"):
    """Return each line of some formats' files of this name, with its folder."""
    paths = sorted(RELEASED.glob(f"format-{formats}/{name}.jsonl"))
    return [(p.parent, json.loads(line)) for p in paths for line in p.read_bytes().splitlines()]


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def values_in(stored):
    """Return every number and text in some JSON, whatever its fields are called."""
    if isinstance(stored, dict):
        stored = [value for key, value in stored.items() if key not in ("type", "then")]
    if isinstance(stored, list):
        return sum(map(values_in, stored), Counter())
    return Counter([stored] if stored else [])


@pytest.mark.parametrize("folder", sorted(RELEASED.glob("format-[12]")))
async def test_a_released_button_answers_with_the_games_status_and_its_next_step(database, folder):
    buttons = [button for each, button in rows("buttons") if each == folder]
    async with table_at(folder / "buttons.sqlite", database) as table:
        for button in buttons:
            await table.play(f"in {button['room']}\nas {button['player']}")
            before, status = await table.state(), await table("/game status")
            caller = Caller(Player(button["player"], button["player"]), table.session.channel)
            press = read_press(button["id"])
            press = press.filled(button["pasted"]) if "pasted" in button else press
            reply = await table.dispatcher.handle(caller, press)
            assert "out of date" in reply.lines[0] and reply.lines[1] == status.reply.lines[0]
            assert reply.private and any(each.primary for each in reply.buttons)
            assert await table.state() == before


@pytest.mark.parametrize("custom_id", ["", "3|", "3|||NoSuchOrder|", "3|||Undo|[", "4|||Undo|"])
def test_a_button_that_cannot_be_read_is_treated_as_an_old_one(custom_id):
    assert read_press(custom_id).request == OldButton()


def migrated_events():
    return [events_from_format_2(json.dumps([row["stored"]])) for _, row in rows("events")]


def test_an_event_of_every_kind_is_migrated_whole_and_told():
    for (_, row), migrated in zip(rows("events"), migrated_events(), strict=True):
        (event,) = read_events(migrated)
        assert values_in(row["stored"]) <= values_in(as_json(event)), row
        assert event_lines([event]), row


def test_what_can_be_read_does_not_depend_on_what_was_imported():
    script = """if True:
        import json, sys
        from bot.store.encoding import read_events
        print(len([read_events(each) for each in json.load(sys.stdin)]))"""
    events = migrated_events()
    done = subprocess.run(
        [sys.executable, "-c", script], input=json.dumps(events), capture_output=True, text=True
    )
    assert done.stdout.split() == [str(len(events))], done.stderr


def test_a_stored_state_is_migrated_whole():
    for folder, stored in rows("states"):
        text = json.dumps(stored).encode()
        packed = from_format_1(text) if folder.name == "format-1" else compress(text)
        state = unpack_state(state_from_format_2(packed, None))
        # These three are now part of a unit's kind, or were never used.
        stored.pop("struck_off", None)
        for unit in stored.get("units", {}).values():
            kind = (
                "gun crew" if unit.pop("gun_crew", 0) else "squad" if "home" in unit else "troops"
            )
            assert state.units[unit["id"]].kind == kind
        for battery in state.batteries:
            stored.get("ships", {}).get(str(battery), {}).pop("fired", None)
        assert values_in(stored) <= values_in(as_json(state))
        assert (state.kind == "sea") == stored.get("scenario", {}).get("sea", False)


def test_a_request_that_waited_in_format_2_can_still_be_allowed():
    order = {"type": "SetUnit", "unit": 1, "particulars": {"models": 9}}
    changes = [{"what": "models", "old": "5", "new": "9"}]
    motion = {"what": "correct", "by": {"id": "1", "name": "ana"}, "then": json.dumps(order)}
    motion |= {"subject": "Orcs", "changes": changes}
    stored = {"requests": [{"id": 2, "motion": motion, "sides": ["Blue"]}]}
    state = unpack_state(state_from_format_2(compress(json.dumps(stored).encode()), None))
    assert state.requests[0].motion.action == "change Orcs"
    assert read_order(state.requests[0].motion.then) == SetUnit(1, UnitSpec(models=9))


async def test_a_league_can_be_played_beside_stored_games(format_1):
    await start_league(format_1, "ana ben")
    ((_, _, room),) = await open_games(format_1)
    assert "ana wins Cup" in await concede(format_1, room, "ben")


def migrated_units(*units):
    """Return the units of a state of format 2 in its third turn, once it is migrated."""
    plain = {"side": "Red", "models": 1, "profile": [4, 3, 3, 3, 3, 1, 3, 1, 7]}
    stored = {str(n): plain | {"id": n, "name": f"Unit {n}"} | u for n, u in enumerate(units, 1)}
    packed = compress(json.dumps({"turn": 3, "units": stored}).encode())
    return list(unpack_state(state_from_format_2(packed, None)).units.values())


def test_a_stored_note_that_names_a_rule_becomes_that_rule():
    units = migrated_units(
        {"notes": ["General", "Killing Blow", "Flail", "Regeneration (6+)", "Hatred", "Elves"]},
        {"notes": ["General", "Causes Fear", "Strikes Last"], "melee": "great weapon"},
    )
    assert [(unit.traits, unit.melee, unit.notes) for unit in units] == [
        (("general", "killing blow"), "flail", ("Regeneration (6+)", "Hatred", "Elves")),
        (("fear",), "great weapon", ("General", "Strikes Last")),
    ]
    tables = (old_notes.TRAITS, old_notes.ARMY_RULES, old_notes.ITEMS, old_notes.WEAPONS)
    assert {name for table in tables for name in table} <= set(SPECIAL_RULES)


def test_a_stored_wizard_gets_his_level_and_his_scrolls():
    (mage,) = migrated_units({"notes": ["Level 2 Shaman", "Dispel Scroll", "2x Dispel Scroll"]})
    assert (mage.traits, mage.notes) == (("wizard 2", "dispel scroll x2"), ())


def test_a_stored_note_becomes_an_army_rule_only_where_that_is_safe():
    unsafe = ["Fear Elves", "Enchanted Shield", "Sword of Might"]
    notes = ["Tuskar Charge", "WAR BANNER", "Biting Blade", *unsafe]
    hero, mob = migrated_units({"notes": notes}, {"notes": [*notes, "Pikes"], "models": 9})
    assert (hero.traits, hero.notes) == (
        ("tusker charge", "war banner", "biting blade"),
        (*unsafe,),
    )
    assert (mob.traits, mob.melee) == (("tusker charge", "war banner"), "pike")
    assert mob.notes == ("Biting Blade", *unsafe)


def test_a_stored_fight_is_past_its_first_round_unless_a_charge_has_just_begun_it():
    charged = {"this_turn": {"charged": "arrived"}}
    units = migrated_units(
        {"contacts": [{"enemy": 2}]},
        {"contacts": [{"enemy": 1}, {"enemy": 3}], "side": "Blue"},
        {"contacts": [{"enemy": 2}], **charged},
        {"contacts": [{"enemy": 2}], "this_turn": {"charged": "arrived", "has_fought": True}},
    )
    rounds = [LastRound(2, (2,)), LastRound(2, (1,)), None, LastRound(3, (2,))]
    assert [unit.last_round for unit in units] == rounds


async def test_a_saved_armys_notes_become_rules(tmp_path, database):
    shutil.copy(RELEASED / "format-2/games.sqlite", stored := tmp_path / "edited.sqlite")
    body = '10 "Fear" (bow, "Frenzy", "Full Command", "Morning Star", "Eye, Lesser")'
    with closing(sqlite3.connect(stored)) as released, released:
        released.execute("UPDATE saved SET body = ? WHERE shelf = 'army'", (body,))
    async with table_at(stored, database) as table:
        await table.play("in new\n/army load Levy")
        (unit,) = (await table.state()).units.values()
    assert unit.traits == ("frenzy", "standard", "musician", "champion")
    assert (unit.name, unit.melee, unit.notes) == ("Fear", "morning star", ("Eye, Lesser",))


def test_a_game_under_the_released_club_rules_keeps_their_prices(game):
    (stored,) = (state for _, state in rows("states") if "sea-prices" in state.get("options", {}))
    old = unpack_state(state_from_format_2(compress(json.dumps(stored).encode()), None))
    game('/ship add frigate Auk "1 cannon, 1 organ gun"')
    bought = replace(game.state, options=old.options, kept_gun_points=old.kept_gun_points)
    assert ship_points(bought, game.ship("Auk")) == 25 + 16 + 16
