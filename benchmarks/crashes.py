"""Kills the bot at random under load, and checks that nothing is lost."""

import asyncio
import math
import random
import signal
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.crash_checks import check_orders, count_showings
from benchmarks.crash_league import Club
from benchmarks.crash_league_checks import check_leagues, spare_threads
from benchmarks.crash_players import Players
from benchmarks.crash_rows import rows
from benchmarks.figures import Figure
from tests.support.wire import RUN, Discord, until
from tests.support.wire_records import snowflake

KILLS = 200
ROLLING = [f"room{number}" for number in range(4)]
SAILING = [f"sea{number}" for number in range(3)]
MOST_REPEATED = 2  # per cent
# The bot lives for about a second, so the waits that would outlast it are shortened.
BRISK = f"""
from functools import partialmethod
from bot.gateway import background, leagues
discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.1)
background.Background.deliver.change_interval(seconds=0.5)
leagues.LeagueKeeper.keep.change_interval(seconds=0.1)
{RUN}
"""
UNFINISHED = "SELECT 1 FROM outbox UNION SELECT 1 FROM leagues WHERE tended < revision"


class Tally(NamedTuple):
    results: int
    repeats: int
    results_at_sea: int  # of those, the ones in mapped games
    repeats_at_sea: int
    panel_orders: int
    fixtures_decided: int
    threads: int
    spare_threads: int


async def survive_kills(database: Path, kills: int) -> Tally:
    """Kill the bot repeatedly, and fail if any order, result or league goes wrong."""
    chance = random.Random(kills)
    caching = {}
    if sys.dont_write_bytecode:  # or every start would compile the bot and its libraries afresh
        caching = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{database}.code"}
    async with Discord(database) as discord:
        discord.answer_seconds = math.inf  # or a busy machine would leave players unanswered
        players = Players(discord)
        club = Club(players)
        for _ in range(kills):
            await discord.start(BRISK, **caching)
            presses = len(players.panel_orders) + chance.randint(0, 6)
            await _play_until_killed(players, club, presses, chance.uniform(0, 0.3))
        await discord.start(BRISK, **caching)
        await until(lambda: not rows(database, UNFINISHED))
        assert await discord.stop() == 0
    assert "Traceback" not in discord.log.read_text(), discord.log.read_text()
    check_orders(database, players.orders)
    check_leagues(discord, club.commands)
    results, repeats = count_showings(discord)
    at_sea = results.keys() - set(map(snowflake, ROLLING))
    return Tally(
        results.total(),
        repeats.total(),
        sum(results[each] for each in at_sea),
        sum(repeats[each] for each in at_sea),
        sum(each.answered.is_set() for each in players.panel_orders),
        len(rows(database, "SELECT 1 FROM fixtures WHERE outcome NOTNULL")),
        len(discord.server.threads),
        spare_threads(discord),
    )


async def _play_until_killed(players: Players, club: Club, presses: int, seconds: float) -> None:
    """Kill the bot after a number of presses, so that a slow machine plays as far."""
    discord = players.discord
    async with asyncio.TaskGroup() as group:
        plays = (*map(players.roll, ROLLING), *map(players.sail, SAILING), club.play())
        tasks = [group.create_task(each) for each in plays]
        await until(lambda: len(players.panel_orders) >= presses and discord.server.threads)
        await asyncio.sleep(seconds)
        for task in tasks:
            task.cancel()
        await discord.stop(signal.SIGKILL)


async def crashes(folder: Path, kills: int = KILLS) -> AsyncIterator[Figure]:
    tally = await survive_kills(folder / "crashes.db", kills)
    yield Figure(
        f"Results shown twice in {kills} kills under load",
        100 * tally.repeats / tally.results,
        "%",
        MOST_REPEATED,
        detail=f"{tally.repeats} of {tally.results:,}; none lost, half applied or never shown",
    )
    yield Figure(
        "… of those in mapped games",
        100 * tally.repeats_at_sea / tally.results_at_sea,
        "%",
        MOST_REPEATED,
        detail=f"{tally.repeats_at_sea} of {tally.results_at_sea:,}, "
        f"with {tally.panel_orders:,} orders on the panel",
    )
    detail = f"of {tally.threads}, with {tally.fixtures_decided} fixtures decided"
    yield Figure("… threads left empty or doubled", tally.spare_threads, at_most=0, detail=detail)
