"""Measures how long the admiral thinks, and what that costs the other channels."""

import asyncio
import itertools
import statistics
import time
from collections import Counter
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.process import SKIRMISH
from rules import Dice, apply, sealed
from rules.ai.computer import has_orders, next_order
from rules.core.scenario import SCENARIOS
from rules.sea.fleets.importing import ImportFleet
from rules.table.new_game import NewGame
from rules.table.seats import Join
from tests.support.selfplay import PLAYERS, Match
from tests.support.wire import Discord

FIVE_SHIPS = ";".join(f"sloop {{0}}{n}: 1 great cannon port" for n in range(5))
HARD_GAMES, HARD_ROUNDS = 5, 3


async def thinking(folder: Path) -> AsyncIterator[Figure]:
    yield _normal_turns()
    async with Discord(folder / "thinking.db") as discord:
        await discord.start()
        turns, waits = list[float](), list[float]()
        for game in range(HARD_GAMES):
            await _open_hard_game(discord, room := f"hard{game}")
            playing = asyncio.create_task(_hard_turns(discord, room))
            for number, line in ((n, line) for n in itertools.count() for line in SKIRMISH):
                if playing.done():
                    break
                other = f"{room}-{number}"
                waits.append((await discord.slash(line, other, other)).seconds)
            turns += await playing
        what = f"A hard turn with five ships, slowest of {len(turns)}"
        detail = f"median {statistics.median(turns) * 1000:.0f}"
        yield Figure(what, max(turns) * 1000, " ms", 2000, detail=detail)
        what = "Other channels' commands meanwhile, 99th percentile"
        slowest = statistics.quantiles(waits, n=100)[98] * 1000
        yield Figure(what, slowest, " ms", 100, detail=f"of {len(waits)}")


async def _open_hard_game(discord: Discord, room: str) -> None:
    """Start a hard game, then have the referee swap the computer's fleet for five ships."""
    await discord.slash("/game new sea level:hard", room, room)
    await discord.slash("/game referee", room, "referee")
    for line in ("/game join", f'/fleet import "{FIVE_SHIPS.format("Red")}"', "/game ready"):
        await discord.slash(line, room, room)
    for number in itertools.count(1):
        if (await discord.slash(f"/ship remove B{number}", room, "referee")).private:
            break
    swap = await discord.slash(
        f'/fleet import "{FIVE_SHIPS.format("Blue")}" side:Blue', room, "referee"
    )
    assert not swap.private, swap.text


async def _hard_turns(discord: Discord, room: str) -> list[float]:
    """Time each turn, from the player's End turn to the text of the computer's whole turn."""
    turns = []
    for _ in range(HARD_ROUNDS):
        ending = await discord.slash("/turn next", room, room)
        if ending.private:  # a warning of unfired guns
            ending = await discord.slash("/turn next", room, room)
        assert "The admiral has played" in ending.text, ending.text
        turns.append(ending.seconds)
        if "The game is over" in ending.text:
            break
    return turns


def _normal_turns() -> Figure:
    turns, causes = [], itertools.count()
    for seed in range(10):
        match = Match(seed)
        match.give(PLAYERS["Red"], NewGame(SCENARIOS["sea"]))
        for side, player in PLAYERS.items():
            match.give(player, Join(side))
            match.give(player, ImportFleet(FIVE_SHIPS.format(side)))
        state, taken = match.game.state, Counter[int]()
        while state.turn < 6 and not state.result:
            player = next(each for each in PLAYERS.values() if has_orders(state, each))
            turn, start = state.turn, time.perf_counter()
            dice = Dice(sealed(str(seed), str(next(causes))))
            state, _ = apply(state, next_order(state, player), dice, player)
            taken[turn] += round((time.perf_counter() - start) * 1e6)
        turns += [microseconds / 1000 for turn, microseconds in taken.items() if turn]
    return Figure(
        f"A normal turn with five ships, slowest of {len(turns)}", max(turns), " ms", 1000
    )
