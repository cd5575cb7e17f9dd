"""Plays seeded games against the computer through real commands and a real database.

The computer has its own seat and its own process, as on Discord. Only the person is a script.
"""

import asyncio
import logging
import os
import tempfile
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from bot.service.dispatcher import Dispatcher
from bot.service.thinker import THINKER
from bot.store.store import open_store
from bot.ui.buttons import Press
from bot.ui.reply import Caller
from rules.core.orders import Order
from rules.core.pieces import Side
from rules.core.players import Player
from rules.core.state import State
from tests.support.buttons import primary_button_of
from tests.support.table import Table

MOST_TURNS = 100

Tactics = Callable[[Table], Awaitable[None]]  # plays one of the person's turns


class RealGame(NamedTuple):
    """A game to play. Its tactics go to another process, so they cannot be a lambda."""

    set_up: str  # typed lines, from `/game new` up to but not including `/game ready`
    tactics: Tactics
    seed: int


class Played(NamedTuple):
    state: State  # as it ended
    side: Side  # the person's

    @property
    def outcome(self) -> str:
        """Whether the person has "won", "drawn" or "lost"."""
        assert self.state.result
        winner = self.state.result.winner
        return "drawn" if winner is None else "won" if winner == self.side else "lost"


async def blue_button(table: Table) -> None:
    """Play a turn by pressing whichever button is blue."""
    said, start = await table("/game status"), await table.state()
    while _is_same_turn(start, await table.state()):
        said = await table(f"press {primary_button_of(said).label}")


class ByOrders(NamedTuple):
    """Tactics that give the orders which a function chooses from the person's view."""

    choose: Callable[[State, Player], Order]

    async def __call__(self, table: Table) -> None:
        player, start = table.session.speaker, await table.state()
        while _is_same_turn(start, await table.state()):
            view = await table.dispatcher.state_of(table.session.channel, player)
            order = self.choose(view, player)
            caller = Caller(player, table.session.channel)
            reply = await table.dispatcher.handle(caller, Press(order))
            assert reply.ok, f"{order}: {reply.text}"


def _is_same_turn(start: State, now: State) -> bool:
    return now.turn == start.turn and not now.result


class _ErrorLog(logging.Handler):
    """Keeps logged errors, since the bot plays on at a lower level if the computer fails."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.errors: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.errors.append(self.format(record))


async def _play(game: RealGame, database: Path) -> Played:
    async with open_store(database) as store:
        table = Table(Dispatcher(store, lambda: f"real game {game.seed}"))
        await table.play(f"{game.set_up}\n/game ready")
        for _ in range(MOST_TURNS):
            state = await table.state()
            if state.result:
                break
            await game.tactics(table)
        seat = state.seat_of(table.session.speaker)
        assert state.result and seat, f"{game} did not end"
        return Played(state, seat.side)


def play_real_game(game: RealGame) -> Played:
    """Play one game to its end, and fail if the bot logs an error."""
    handler = _ErrorLog()
    logging.root.addHandler(handler)
    try:
        with tempfile.TemporaryDirectory() as folder:
            played = asyncio.run(_play(game, Path(folder) / "games.db"))
    finally:
        logging.root.removeHandler(handler)
    assert not handler.errors, (game, handler.errors)
    return played


def _play_share(games: list[RealGame]) -> list[Played]:
    try:
        return [play_real_game(game) for game in games]
    finally:
        THINKER.stop()


def play_real_games(games: Iterable[RealGame]) -> list[Played]:
    """Play games on every core that this process may use, and return them in the same order."""
    listed, cores = list(games), len(os.sched_getaffinity(0))
    with ProcessPoolExecutor(cores) as pool:
        shares = list(pool.map(_play_share, (listed[core::cores] for core in range(cores))))
    return [shares[number % cores][number // cores] for number in range(len(listed))]
