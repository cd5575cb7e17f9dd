"""Checks the database and the stand-in's messages after the bot has been killed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Union

import msgspec

from benchmarks.crash_rows import rows
from bot.features.game.narration.entries import event_lines, troops_in_brief
from bot.service.leagues import THE_LEAGUE
from bot.store.encoding import read_events, unpack_state
from bot.stored_records import Entry
from bot.ui.markup import to_markdown
from rules import Dice, Player, Refusal, State, apply, sealed
from rules.all_orders_and_events import ORDERS
from rules.core.decisions import DEADLINE
from rules.table.secret_events import KeptSecret, events_seen_by
from rules.table.turn_clock import THE_CLOCK, RunOutOfTime, late_players
from tests.support.wire import Discord
from tests.support.wire_records import Exchange

ANY_ORDER: Any = Union[ORDERS]  # noqa: UP007 (a tuple cannot be joined with |)
PINGS = re.compile(r"( +<@\d+>)+$")
LAND_MOVES = re.compile(r"(Marched|Moved|Held): ([^.]+)\.")
read_order = msgspec.json.Decoder(ANY_ORDER).decode


def check_orders(database: Path, orders: Sequence[Exchange]) -> None:
    assert rows(database, "PRAGMA integrity_check") == [("ok",)]
    assert not rows(database, "PRAGMA foreign_key_check")
    # The database takes a cause only once, so an order applied twice would need another.
    query = (
        "SELECT cause FROM entries "
        "WHERE cause NOT LIKE 'league-%' AND json_extract(player, '$.id') NOT IN (?, ?, ?)"
    )
    bots_own = (THE_LEAGUE.id, DEADLINE.id, THE_CLOCK.id)
    causes = {cause.partition("-")[0] for (cause,) in rows(database, query, *bots_own)}
    unasked = causes - {each.payload["id"] for each in orders}
    assert not unasked, f"applied twice, or never given: {unasked}"
    lost = [
        (each.text, each.payload["data"], each.payload.get("message", {}).get("content"))
        for each in orders
        if each.text and each.payload["id"] not in causes
    ]
    assert not lost, f"answered, but refused or lost: {lost}"
    for game, seed, newest in rows(database, "SELECT id, seed, version FROM games"):
        _replay(database, game, seed, newest)


def _replay(database: Path, game: int, seed: str, newest: int) -> None:
    """Assert that applying each stored order to the state before gives the stored state."""
    query = "SELECT version, cause, player, given, events, state FROM recording WHERE game = ?"
    entries, state = sorted(rows(database, query, game)), State()
    assert [entry[0] for entry in entries] == list(range(1, newest + 1))
    for version, cause, by, given, told, stored in entries:
        order, player = read_order(given), msgspec.json.decode(by, type=Player)
        # The bot gives a late player's orders with that player's rights, and saves them as its own.
        is_for_another = player == THE_CLOCK and not isinstance(order, RunOutOfTime)
        outcomes = []
        for giver in late_players(state) if is_for_another else [player]:
            with suppress(Refusal):
                outcomes.append(apply(state, order, Dice(sealed(seed, cause)), giver))
        state = unpack_state(stored)
        assert (state, read_events(told)) in outcomes, f"half applied: {game} #{version}"


def count_showings(discord: Discord) -> tuple[Counter[str], Counter[str]]:
    """Count each channel's saved results and repeats, and fail if a result was never shown.

    A result is known by its first line, in a message of its own or in a turn's bulletin. A bulletin
    on land, or a full one at sea, has a brief line for it instead, which may be shown as well.
    """
    saved = Counter(_saved_results(discord.database))
    shown = Counter(
        (message.channel, line)
        for message in discord.messages.values()
        if not message.viewer
        for line in _lines_of(message.content)
    )
    results, repeats, allowed = Counter[str](), Counter[str](), Counter[tuple[str, str]]()
    for (channel, wordings), times in saved.items():
        showings = sum(shown[channel, line] for line in set(wordings))
        assert showings >= times, f"saved in {channel}, but never shown: {wordings}"
        results[channel] += times
        allowed.update((channel, line) for line in wordings * times)
    for (channel, line), times in allowed.items():
        repeats[channel] += max(0, shown[channel, line] - times)
    return results, repeats


def _saved_results(database: Path) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Yield the channel of each result that everyone may see, with the lines that may tell it."""
    query = "SELECT channel, json_extract(player, '$.id'), events, state FROM recording"
    for channel, player, told, stored in rows(database, query):
        events, state = events_seen_by(read_events(told), None), unpack_state(stored)
        # The set-up that the bot does for a late player is only summed up.
        is_late_set_up = player == THE_CLOCK.id and not state.turn
        if isinstance(events[0], KeptSecret) or is_late_set_up:
            continue
        lines = event_lines(events)[:1]
        if state.mapped:
            brief = list(troops_in_brief([Entry(0, 0, "", 0, THE_CLOCK, "", [], 0, events)]))
            # A late turn's own message is brief too, and its bulletin may tell the turn as well.
            lines += brief * (2 if player == THE_CLOCK.id else 1)
        yield channel, tuple(map(to_markdown, lines))


def _lines_of(text: str) -> Iterator[str]:
    """Yield a message's lines without their pings. A line of land moves is split into each move."""
    for line in text.splitlines():
        moves = [
            f"• {pace}: {name}."
            for pace, names in LAND_MOVES.findall(line)
            for name in re.split(", | and ", names)
        ]
        yield from moves or [PINGS.sub("", line)]
