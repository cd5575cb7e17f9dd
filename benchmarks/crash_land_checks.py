"""Checks that kills lose, double and reset no waiting decision, deadline or turn clock.

Each expected time is worked out from the times of a game's entries and the benchmark's own outages.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import msgspec

from benchmarks.crash_land import BATTLEFIELDS, BotClock
from benchmarks.crash_rows import rows
from bot.base.clock import DAY, HOUR
from bot.base.timers import Timers
from bot.gateway.background import GRACE_SECONDS
from bot.store.encoding import read_events, unpack_state
from rules import State
from rules.core.orders import Event
from rules.table.turn_clock import TimeRanOut, late_players, players_on_the_clock
from rules.table.unanswered import DeadlinePassed
from tests.support.wire_records import snowflake

# The real seconds that restarts take are not counted here. Every outage is far longer than this.
TOLERANCE_SECONDS = 10 * 60


class Moment(NamedTuple):
    """One entry's time and events, and the state that it left."""

    at: float
    events: list[Event]
    state: State


class Kill(NamedTuple):
    """What the database held of one unfinished land battle, just after a kill."""

    at: float
    game: int
    version: int
    deadline: float | None
    timers: str | None
    time_up: int | None
    downtime: int


def games_at_kill(database: Path, now: float) -> list[Kill]:
    query = (
        "SELECT ?, games.id, version, deadline, timers, time_up, downtime FROM games, uptime "
        "WHERE channel = ? AND players IS NOT NULL"
    )
    channels = (snowflake(field.room) for field in BATTLEFIELDS)
    return [Kill(*row) for channel in channels for row in rows(database, query, now, channel)]


def check_land(database: Path, kills: Sequence[Kill], clock: BotClock) -> Counter[str]:
    """Fail if any deadline or timer went wrong, and count the decisions and late turns."""
    tally = Counter[str]()
    for field in BATTLEFIELDS:
        query = "SELECT id FROM games WHERE channel = ?"
        for (game,) in rows(database, query, snowflake(field.room)):
            history = _history(database, game)
            tally.update(_check_history(history, clock))
            for kill in (kill for kill in kills if kill.game == game):
                tally.update(_check_kill(kill, history[: kill.version], clock))
    return tally


def _history(database: Path, game: int) -> list[Moment]:
    query = "SELECT at, events, state FROM recording WHERE game = ? ORDER BY version"
    return [
        Moment(at, read_events(events), unpack_state(state))
        for at, events, state in rows(database, query, game)
    ]


def _check_history(history: Sequence[Moment], clock: BotClock) -> Iterator[str]:
    """Assert that nothing ran out early, and yield a word for each decision and late turn."""
    for number, (before, moment) in enumerate(pairwise(history), 1):
        earlier, kinds = history[:number], set(map(type, moment.events))
        if DeadlinePassed in kinds:
            assert moment.at >= _first_deadline(earlier), "a decision was settled early"
            yield "passed"
        elif before.state.decision and before.state.decision != moment.state.decision:
            yield "answered"
        if TimeRanOut in kinds and before.state.turn:
            left = _seconds_left(earlier, moment.at, clock)
            assert left < TOLERANCE_SECONDS, f"a clock ran out {left:.0f} s early"
            yield "late turns"


def _check_kill(kill: Kill, history: Sequence[Moment], clock: BotClock) -> Iterator[str]:
    """Assert that a game's stored deadline and timers were right, and yield what was in use."""
    state = history[-1].state
    assert bool(kill.deadline) == bool(state.decision), "a deadline was lost, or left behind"
    assert bool(kill.timers) == bool(state.options.clock_days), "a game's timers were lost"
    if kill.deadline:
        # After a start, the bot leaves some time to answer whatever is nearly or already overdue.
        started = max(outage.end for outage in clock.outages if outage.end <= kill.at)
        expected = max(_first_deadline(history), started + GRACE_SECONDS)
        assert abs(kill.deadline - expected) < TOLERANCE_SECONDS, "a deadline was moved"
        yield "decisions at a kill"
    if late_players(state):
        yield "late turns at a kill"
    if not (kill.timers and state.turn):
        return
    running = [] if state.decision else players_on_the_clock(state)
    assert bool(kill.time_up) == bool(running), "a clock was stopped, or left running"
    timers = msgspec.json.decode(kill.timers, type=Timers).with_downtime(kill.downtime)
    for player in running:
        runs_out = timers.deadline(player.id)
        assert runs_out and runs_out - kill.downtime == kill.time_up, "a clock would not be noticed"
        gained = runs_out - kill.at - _seconds_left(history, kill.at, clock)
        assert abs(gained) < TOLERANCE_SECONDS, f"a player gained {gained:.0f} s"
        yield "clocks at a kill"


def _first_deadline(history: Sequence[Moment]) -> float:
    """Return the deadline that the waiting decision had when its newest question was asked."""
    asked = next(new for old, new in reversed(list(pairwise(history))) if _asks(old, new))
    return asked.at + int(asked.state.options.decision_hours) * HOUR


def _asks(old: Moment, new: Moment) -> bool:
    before, after = old.state.decision, new.state.decision
    if not (before and after):
        return bool(after)
    return before.cast != after.cast or not set(after.questions) <= set(before.questions)


def _seconds_left(history: Sequence[Moment], now: float, clock: BotClock) -> float:
    """Return the time that is left for the turn. Outages and waiting decisions use none of it."""
    state = history[-1].state
    turn = [moment for moment in history if moment.state.turn == state.turn]
    ends = [*(moment.at for moment in turn[1:]), now]
    spans = ((one.at, end) for one, end in zip(turn, ends, strict=True) if not one.state.decision)
    return state.options.clock_days * DAY - sum(clock.seconds_up(*span) for span in spans)
