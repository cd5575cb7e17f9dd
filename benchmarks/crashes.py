"""Killing the bot at random under load."""

import asyncio
import itertools
import random
import signal
import sqlite3
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path
from typing import Any

from benchmarks.figures import Figure
from benchmarks.wire import Discord, until
from benchmarks.wire_records import Exchange
from bot.store.decoding import read_events
from bot.store.packing import unpack_state
from rules.game.rolling import DiceRolled
from rules.game.turn import TurnBegan

ROOMS = 8


async def survive_kills(database: Path, kills: int) -> tuple[int, int]:
    """Fails unless every promise holds. Returns how many rolls were saved, and shown twice."""
    chance, exchanges = random.Random(kills), list[Exchange]()
    labels = itertools.count()
    async with Discord(database) as discord:

        async def play(room: str) -> None:
            for line in itertools.cycle(("/roll 3d6 roll{}x", "/turn next")):
                # A player for each room, or they would meet the limit on one user's orders.
                exchange = await discord.send(line.format(next(labels)), room, by=room)
                exchanges.append(exchange)
                await exchange.answered.wait()

        for _ in range(kills):
            await discord.start()
            players = [asyncio.create_task(play(f"room{room}")) for room in range(ROOMS)]
            before = len(exchanges)
            await until(lambda: len(exchanges) > before + ROOMS)  # noqa: B023 (used at once)
            await asyncio.sleep(chance.uniform(0, 0.4))
            await discord.stop(signal.SIGKILL)
            for player in players:
                player.cancel()
        await discord.start()
        await until(lambda: not _rows(database, "SELECT 1 FROM outbox"))
        assert await discord.stop() == 0
    assert "Traceback" not in discord.log.read_text()
    assert not [each.text for each in exchanges if each.private], "an order was refused"
    labels_saved = _check_database(database, exchanges)
    texts = [*(each.text for each in exchanges), *(text for _, text in discord.posts)]
    shown = Counter(text.partition("(")[2].partition(")")[0] for text in texts)
    assert all(shown[label] for label in labels_saved), "a saved result was never shown"
    return len(labels_saved), sum(shown[label] > 1 for label in labels_saved)


def _check_database(database: Path, exchanges: list[Exchange]) -> list[str]:
    assert _rows(database, "PRAGMA integrity_check") == [("ok",)]
    assert not _rows(database, "PRAGMA foreign_key_check")
    causes = [cause for (cause,) in _rows(database, "SELECT cause FROM entries")]
    assert len(causes) == len(set(causes)), "an order was applied twice"
    assert {each.payload["id"] for each in exchanges if each.text} <= set(causes), "one was lost"
    labels = []
    for game, newest in _rows(database, "SELECT id, version FROM games"):
        query = f"SELECT version, events, state FROM recording WHERE game = {game} ORDER BY 1"
        rows, turns = _rows(database, query), 0
        assert [row[0] for row in rows] == list(range(1, newest + 1))
        for _, stored, state in rows:
            events = read_events(stored)
            turns += sum(isinstance(event, TurnBegan) for event in events)
            assert unpack_state(state).turn == turns, "an order was half applied"
            labels += [event.label or "" for event in events if isinstance(event, DiceRolled)]
    return labels


def _rows(database: Path, query: str) -> list[Any]:
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query).fetchall()


async def crashes(folder: Path) -> AsyncIterator[Figure]:
    kills = 50
    saved, twice = await survive_kills(folder / "crashes.db", kills)
    detail = f"of {saved} rolls; none lost, half applied, applied twice or never shown"
    yield Figure(f"Results shown twice in {kills} kills under load", twice, detail=detail)
