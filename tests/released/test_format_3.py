"""What format 3 stored must open whole and play on. Its files are never edited.

`events.jsonl` and `states.jsonl` have samples of what its database does not hold. A later format
passes them through its migration in the two tests that read them.
"""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.base import clock
from bot.base.clock import DAY, HOUR
from bot.features.game.narration.entries import event_lines
from bot.store.database import prepare
from bot.store.encoding import compress, decompress, read_events, unpack_state
from tests.released.test_released import RELEASED, as_json, rows, table_at, values_in
from tests.support.league import concede

GAMES = RELEASED / "format-3/games.sqlite"
ON_DISCORD, ANA, BEN = "1456074443980800031", "1456074443980800032", "1456074443980800033"
SCHEMA = "SELECT type, name, sql FROM sqlite_schema ORDER BY type, name"


def select(database, query):
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute(query).fetchall()


@pytest.fixture
def now(monkeypatch):
    """Stop the clock at the time of the newest stored entry. Return a list that holds that time."""
    (time,) = select(GAMES, "SELECT max(at) FROM entries")
    now = list(time)
    monkeypatch.setattr(clock, "now", lambda: now[0])
    return now


@pytest.fixture
async def stored(database, now):
    async with table_at(GAMES, database) as table:
        yield table


def test_once_upgraded_it_has_the_tables_and_triggers_of_a_new_database(database, tmp_path):
    database.write_bytes(GAMES.read_bytes())
    for path in (database, new := tmp_path / "new.db"):
        prepare(path)
    assert select(database, SCHEMA) == select(new, SCHEMA)


async def test_every_stored_state_and_event_is_read_whole(stored):
    games = stored.dispatcher.store.games
    query = "SELECT channel, number, version, state, events FROM recording"
    for channel, number, version, state, events in select(GAMES, query):
        game = await games.at(channel, number, version)
        assert values_in(json.loads(decompress(state))) <= values_in(as_json(game.state))
        (entry,) = await games.entries(game, version, version)
        public = [event for event in json.loads(events) if not event.get("audience")]
        assert values_in(public) <= values_in(as_json(entry.events))


def test_each_sample_event_is_read_whole_and_told():
    for _, row in rows("events", formats="3"):
        (event,) = read_events(json.dumps([row["stored"]]))
        assert values_in(row["stored"]) <= values_in(as_json(event)), row
        assert event_lines([event]), row


def test_each_sample_state_is_read_whole():
    for _, sample in rows("states", formats="3"):
        state = unpack_state(compress(json.dumps(sample).encode()))
        assert values_in(sample) <= values_in(as_json(state))


async def test_spells_stay_in_play_and_a_waiting_spell_can_be_answered(stored):
    in_play = (await stored.play("in wizards\nas ben\n/magic show")).text.partition("In play")[2]
    assert "Wall of Fire on Reavers" in in_play and "Comet of Casandora" in in_play
    assert [one.spell for one in (await stored.unit("Smith")).enchantments] == [
        "Flaming Sword of Rhuin"
    ]
    assert "Blue does not try to dispel Fire Ball" in await stored("/magic dispel dice:0")


async def test_a_waiting_charge_is_settled_at_its_deadline_and_no_sooner(stored, now):
    asked_at = "SELECT max(at) FROM recording WHERE channel = 'terminal:charge'"
    now[0] = select(GAMES, asked_at)[0][0] + 12 * HOUR - 1
    assert "waits for ben" in await stored.play("in charge\n/game status")
    now[0] += 1
    assert "did not answer in time" in await stored("/game status")


async def test_a_hidden_deployment_and_a_sealed_list_stay_secret(stored):
    said = await stored.play("in hidden\n/map")
    assert "Pikemen: 16 models, at 30, 6" in said and "Reavers" not in said
    assert "Reavers: 15 models, at 40, 42" in await stored("/map", by="ben")
    assert "Pikemen" not in await stored.play("in sealed\nas ben\n/army show")
    said = await stored("/game ready")
    assert "Pikemen (16)" in said and "Reavers (15)" in said


async def test_a_clock_keeps_its_time_and_the_turns_that_were_missed(stored, now):
    began = "SELECT max(at) FROM recording WHERE channel = 'terminal:clock'"
    now[0] = select(GAMES, began)[0][0] + 2 * DAY - 1
    assert "It is your turn" in await stored.play("in clock\nas ben\n/game status")
    assert [seat.missed for seat in (await stored.state()).seats] == [1, 0]
    now[0] += 1
    assert "ben's time ran out" in await stored("/game status")


async def test_a_campaign_goes_on_with_its_survivors(stored):
    await stored.play("in campaign\n/game ready\nas ben\n/game ready")
    state = await stored.state()
    assert (state.turn, state.has_survivors) == (1, True)


async def test_a_tables_own_rules_and_weather_still_apply(stored):
    said = await stored.play("in volcano\n/rule list")
    assert "Ash Walker: +1 Strength when charging, ward 5+" in said
    assert "needs 5+" in await stored("/weather shoot bow")
    assert "Ash Fall" in await stored("/weather chart volcano")


async def test_a_request_can_still_be_allowed(stored):
    await stored.play("in request\nas ben\n/game status\npress Allow")
    assert (await stored.unit("Reavers")).models == 20
    assert (await stored.state()).referee.name == "rex"


async def test_the_club_keeps_its_league_its_challenges_and_what_was_saved(stored, now):
    assert "1. ben 3 points" in await stored.play("in lounge\n/league table")
    challenges = stored.dispatcher.store.challenges
    (challenge,) = await challenges.made_by("terminal:lounge", "cleo", now[0])
    assert (challenge.to, challenge.terms.points) == (None, 400)
    assert "Round 3 of 3" in await concede(stored, "round 2: cleo v ana", "cleo")
    assert "Clock: 3 days a turn" in await stored.play("in ana v ben\n/game status")
    await stored.play("in new\n/game new sea rules:Ashen")
    assert "Red's fleet" in await stored("/fleet load Escort")
    state = await stored.state()
    assert (state.options.gun_arc, list(state.own_rules)) == ("90", ["Ash Walker"])
    assert "Pikemen" in await stored.play("in newer\n/army load Levy")


async def test_a_game_on_discord_keeps_its_messages_reminders_and_timers(stored, now):
    store = stored.dispatcher.store
    game = await store.games.latest(ON_DISCORD)
    _, bulletin = await store.bulletins.find(game.id)
    assert (game.state.turn, bulletin.turn, game.timers.limit) == (1, 1, 2 * DAY)
    assert len(await store.bulletins.closed_after(game.id, 0)) == 1
    assert await store.outbox.waiting() == [(ON_DISCORD, 1, (game.id, game.version))]
    assert (await store.reminders.settings(ON_DISCORD, ANA)).hours == 48
    assert await store.reminders.absent_until(BEN) == now[0] + 3 * DAY
    assert await store.refused_posts.channels() == {ON_DISCORD}
    (notice,) = await store.notices.made_before(now[0])
    assert (notice.player, notice.ping) == (ANA, [BEN])
    await store.uptime.note_running(now[0])
    assert store.uptime.downtime == game.timers.downtime == 600
