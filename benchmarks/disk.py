"""Measures how much of the database an order takes."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path

from benchmarks.figures import Figure, seconds
from benchmarks.tables import run_lines
from bot.service.dispatcher import Dispatcher
from bot.store.encoding import pack_state, unpack_state
from bot.store.store import open_store
from bot.terminal.session import Session
from bot.ui.buttons import Press
from bot.ui.reply import Caller
from rules import Player
from rules.ai.computer import next_order

GAMES, HOUSES, ROLLS = 5, 300, 100


def _size(database: Path) -> tuple[int, int]:
    """Return the database's bytes, with indexes and unused space, and its count of entries."""
    with closing(sqlite3.connect(database)) as connection:
        size, entries = connection.execute(
            "SELECT page_count * page_size, (SELECT count(*) FROM entries) "
            "FROM pragma_page_count, pragma_page_size"
        ).fetchone()
    return size, entries


async def _play_harbour(session: Session) -> None:
    """Play a whole game with the usual fleets. The admiral chooses both sides' orders."""
    await run_lines(session, ["/game new harbour opponent:computer", "/game join"])
    dispatcher, player = session.dispatcher, Player(session.player, session.player)
    while not (state := await dispatcher.state_of(session.channel, player)).result:
        await dispatcher.handle(Caller(player, session.channel), Press(next_order(state, player)))


async def disk(folder: Path) -> AsyncIterator[Figure]:
    path, seeds = folder / "disk.db", map(str, range(1_000_000))
    async with open_store(path) as store:
        dispatcher = Dispatcher(store, seeds.__next__)
        empty, _ = _size(path)
        for game in range(GAMES):
            await _play_harbour(Session(dispatcher, room=f"harbour {game}"))
        size, orders = _size(path)
        each, detail = (size - empty) / orders / 1000, f"{orders} orders in {GAMES} games"
        yield Figure("Database an order, in a harbour game", each, " KB", 3, detail=detail)

        session = Session(dispatcher, room="houses")
        await run_lines(session, (f'/terrain add house "H {n}" at:30,20' for n in range(HOUSES)))
        before, _ = _size(path)
        await run_lines(session, ["/roll d6"] * ROLLS)
        grown = (_size(path)[0] - before) / 1000
        yield Figure(f"{ROLLS} `/roll d6` after {HOUSES} houses on one spot", grown, " KB", 100)
        yield Figure("Laying those houses, an order", (before - size) / HOUSES / 1000, " KB")
        state = await dispatcher.state_of(session.channel)
        taken = seconds(lambda: unpack_state(pack_state(state))) * 1000
        yield Figure("Packing and unpacking that state", taken, " ms", 100)
