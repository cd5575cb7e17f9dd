"""Checks the database and the stand-in's messages after the bot has been killed."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Union

import msgspec

from benchmarks.crash_rows import rows
from bot.features.game.narration.entries import event_lines
from bot.service.leagues import THE_LEAGUE
from bot.store.encoding import read_events, unpack_state
from bot.ui.markup import to_markdown
from rules import Dice, Player, State, apply, sealed
from rules.all_orders_and_events import ORDERS
from tests.support.wire import Discord
from tests.support.wire_records import Exchange

ANY_ORDER: Any = Union[ORDERS]  # noqa: UP007 (a tuple cannot be joined with |)
PINGS = re.compile(r"( +<@\d+>)+$")
read_order = msgspec.json.Decoder(ANY_ORDER).decode


def check_orders(database: Path, orders: Sequence[Exchange]) -> None:
    assert rows(database, "PRAGMA integrity_check") == [("ok",)]
    assert not rows(database, "PRAGMA foreign_key_check")
    # The database takes a cause only once, so an order applied twice would need another.
    query = (
        "SELECT cause FROM entries "
        "WHERE cause NOT LIKE 'league-%' AND json_extract(player, '$.id') != ?"
    )
    causes = {cause.partition("-")[0] for (cause,) in rows(database, query, THE_LEAGUE.id)}
    unasked = causes - {each.payload["id"] for each in orders}
    assert not unasked, f"applied twice, or never given: {unasked}"
    lost = [each.text for each in orders if each.text and each.payload["id"] not in causes]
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
        after, events = apply(state, order, Dice(sealed(seed, cause)), player)
        state = unpack_state(stored)
        assert (after, events) == (state, read_events(told)), f"half applied: {game} #{version}"


def count_showings(discord: Discord) -> tuple[Counter[str], Counter[str]]:
    """Count each channel's saved results and repeats, and fail if a result was never shown.

    A result is known by its first line, in a message of its own or in a turn's bulletin.
    """
    query = "SELECT channel, events FROM entries JOIN games ON id = game"
    saved = Counter(
        (channel, to_markdown(event_lines(read_events(events))[0]))
        for channel, events in rows(discord.database, query)
    )
    shown = Counter(
        (message.channel, PINGS.sub("", line))
        for message in discord.messages.values()
        if not message.viewer
        for line in message.content.splitlines()
    )
    assert not saved - shown, f"saved, but never shown: {saved - shown}"
    results, repeats = Counter[str](), Counter[str]()
    for (channel, line), times in saved.items():
        results[channel] += times
        repeats[channel] += shown[channel, line] - times
    return results, repeats
