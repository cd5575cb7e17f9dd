"""Measures how long the computer thinks, and what that costs the other channels."""

import asyncio
import itertools
import statistics
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.process import SKIRMISH
from rules import Dice, apply, sealed
from rules.ai.computer import has_orders, next_order
from rules.armies.presets import ARMIES
from rules.core.scenario import SCENARIOS
from rules.sea.fleets.importing import ImportFleet
from rules.table.new_game import NewGame
from rules.table.seats import Join
from tests.support.selfplay import PLAYERS, Match
from tests.support.wire import Discord

FIVE_SHIPS = ";".join(f"sloop {{0}}{n}: 1 great cannon port" for n in range(5))
SEA_GAMES, SEA_ROUNDS, LAND_ROUNDS = 5, 3, 6


async def thinking(folder: Path) -> AsyncIterator[Figure]:
    yield _normal_turns()
    async with Discord(folder / "thinking.db") as discord:
        await discord.start()
        for force, open_game, games, rounds, most in (
            ("five ships", _open_sea_game, SEA_GAMES, SEA_ROUNDS, 2000),
            ("2,000 points on land", _open_land_game, len(ARMIES), LAND_ROUNDS, 5000),
        ):
            turns, waits = await _time_games(discord, open_game, games, rounds)
            what = f"A hard turn with {force}, slowest of {len(turns)}"
            detail = f"median {statistics.median(turns) * 1000:.0f}"
            yield Figure(what, max(turns) * 1000, " ms", most, detail=detail)
            what = "Other channels' commands meanwhile, 99th percentile"
            slowest = statistics.quantiles(waits, n=100)[98] * 1000
            yield Figure(what, slowest, " ms", 100, detail=f"of {len(waits)}")


async def _time_games(
    discord: Discord, open_game: Callable[[Discord, int], Awaitable[str]], games: int, rounds: int
) -> tuple[list[float], list[float]]:
    """Return the seconds of each hard turn, and of each command in other channels meanwhile."""
    turns, waits = list[float](), list[float]()
    for game in range(games):
        room = await open_game(discord, game)
        playing = asyncio.create_task(_hard_turns(discord, room, rounds))
        for number, line in ((n, line) for n in itertools.count() for line in SKIRMISH):
            if playing.done():
                break
            other = f"{room}-{number}"
            waits.append((await discord.slash(line, other, other)).seconds)
        turns += await playing
    return turns, waits


async def _open_land_game(discord: Discord, game: int) -> str:
    """Start a hard game in which the computer has this preset army, and return its room."""
    room, armies = f"land{game}", list(ARMIES)
    for line in (
        "/game new land points:2000 rounds:7 level:hard",
        "/game join",
        "/terrain random",
        "/weather set Clear",
        f'/army preset army:"{armies[game - 1]}"',
        f'/army import side:Blue text:"{_doubled(armies[game])}"',
        "/game ready",
    ):
        said = await discord.slash(line, room, room)
        assert not said.private or "2000 points" in said.text, said.text  # an import may be private
    return room


def _doubled(army: str) -> str:
    return ";".join(ARMIES[army] * 2)


async def _open_sea_game(discord: Discord, game: int) -> str:
    """Start a hard game, then have the referee swap the computer's fleet for five ships."""
    room = f"sea{game}"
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
    return room


async def _hard_turns(discord: Discord, room: str, rounds: int) -> list[float]:
    """Time each turn, from the player's End turn to the text of the computer's whole turn."""
    turns = []
    for _ in range(rounds):
        ending = await discord.slash("/turn next", room, room)
        if ending.private:  # a warning of unused attacks
            ending = await discord.slash("/turn next", room, room)
        assert " has played" in ending.text or "The game is over" in ending.text, ending.text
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
