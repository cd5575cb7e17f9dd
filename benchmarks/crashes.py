"""Kills the bot at random under load, and checks that nothing is lost."""

import asyncio
import math
import random
import signal
import sys
from collections import Counter
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.crash_checks import check_orders, count_showings
from benchmarks.crash_land import BATTLEFIELDS, MOVABLE_CLOCK, BotClock, Generals
from benchmarks.crash_land_checks import check_land, games_at_kill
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
MOST_LAND_STEPS = 20  # that a kill waits for
# The bot lives for about a second, so the waits that would outlast it are shortened.
SHORT_WAITS = f"""
from functools import partialmethod
from bot.gateway import background, leagues
discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.1)
background.Background.deliver.change_interval(seconds=0.5)
background.Background.pass_deadlines.change_interval(seconds=0.1)
leagues.LeagueKeeper.keep.change_interval(seconds=0.1)
{MOVABLE_CLOCK}
{RUN}
"""
LATE_TURNS = "SELECT 1 FROM games WHERE computer_to_play"  # no game here has a computer player
UNFINISHED = "SELECT 1 FROM outbox UNION SELECT 1 FROM leagues WHERE tended < revision"


class Tally(NamedTuple):
    results: int
    repeats: int
    mapped_results: int  # of those, the ones in mapped games
    mapped_repeats: int
    panel_orders: int
    fixtures_decided: int
    threads: int
    spare_threads: int
    on_land: Counter[str]  # decisions and late turns


async def survive_kills(database: Path, kills: int) -> Tally:
    """Kill the bot repeatedly, and fail if any order, result, deadline or league goes wrong."""
    chance = random.Random(kills)
    caching = {}
    if sys.dont_write_bytecode:  # or every start would compile the bot and its libraries afresh
        caching = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{database}.code"}
    async with Discord(database) as discord:
        discord.answer_seconds = math.inf  # or a busy machine would leave players unanswered
        # Weeks pass here, and the bot erases a channel that Discord has not known for a month.
        for room in (*ROLLING, *SAILING, *(field.room for field in BATTLEFIELDS)):
            discord.server.add_channel(room)
        players = Players(discord)
        club, clock = Club(players), BotClock(discord)
        generals, at_kills = Generals(players, clock), []

        async def start() -> None:
            clock.pass_hours_down(chance.choice((1, 2)))
            await discord.start(SHORT_WAITS, SECONDS_AHEAD=str(clock.seconds_ahead), **caching)

        for _ in range(kills):
            await start()
            await _play_until_killed(players, club, generals, clock, chance)
            at_kills += games_at_kill(database, clock.now())
        await start()
        await clock.pass_hours_up()
        await until(lambda: not any(generals.is_due(field.room) for field in BATTLEFIELDS))
        await until(lambda: not rows(database, UNFINISHED))
        assert await discord.stop() == 0
    assert "Traceback" not in discord.log.read_text(), discord.log.read_text()
    check_orders(database, players.orders)
    check_leagues(discord, club.commands)
    results, repeats = count_showings(discord)
    mapped = results.keys() - set(map(snowflake, ROLLING))
    return Tally(
        results.total(),
        repeats.total(),
        sum(results[channel] for channel in mapped),
        sum(repeats[channel] for channel in mapped),
        sum(each.answered.is_set() for each in players.panel_orders),
        len(rows(database, "SELECT 1 FROM fixtures WHERE outcome NOTNULL")),
        len(discord.server.threads),
        spare_threads(discord),
        check_land(database, at_kills, clock),
    )


async def _play_until_killed(
    players: Players, club: Club, generals: Generals, clock: BotClock, chance: random.Random
) -> None:
    """Kill the bot after a random number of orders, so that a slow machine plays as far."""
    discord = players.discord
    presses = len(players.panel_orders) + chance.randint(0, 6)
    steps = generals.steps + chance.randint(0, MOST_LAND_STEPS)
    # A late turn is over in a moment, so half of the kills come early if they find one under way.
    cuts_late_turn = chance.random() < 0.5

    def is_in_late_turn() -> bool:
        return cuts_late_turn and bool(rows(discord.database, LATE_TURNS))

    def has_played_enough() -> bool:
        is_land_done = generals.steps >= steps or all(fight.done() for fight in fights)
        is_panel_done = len(players.panel_orders) >= presses
        return is_land_done and is_panel_done and bool(discord.server.threads)

    async with asyncio.TaskGroup() as group:
        plays = (*map(players.roll, ROLLING), *map(players.sail, SAILING), club.play())
        tasks = [group.create_task(each) for each in plays]
        await clock.pass_hours_up()
        fights = [group.create_task(generals.fight(field)) for field in BATTLEFIELDS]
        await until(lambda: has_played_enough() or is_in_late_turn())
        await asyncio.sleep(chance.uniform(0, 0.02 if is_in_late_turn() else 0.3))
        for task in (*tasks, *fights):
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
        100 * tally.mapped_repeats / tally.mapped_results,
        "%",
        MOST_REPEATED,
        detail=f"{tally.mapped_repeats} of {tally.mapped_results:,}, "
        f"with {tally.panel_orders:,} orders on the panel",
    )
    detail = f"of {tally.threads}, with {tally.fixtures_decided} fixtures decided"
    yield Figure("… threads left empty or doubled", tally.spare_threads, at_most=0, detail=detail)
    land = tally.on_land
    yield Figure(
        "… decisions that were answered",
        land["answered"],
        at_least=1,
        detail=f"kills found a decision waiting {land['decisions at a kill']} times",
    )
    yield Figure("… decisions that passed their deadline", land["passed"], at_least=1)
    yield Figure(
        "… turns that the bot played because a clock ran out",
        land["late turns"],
        at_least=1,
        detail=f"kills found a clock running {land['clocks at a kill']} times, "
        f"and such a turn unfinished {land['late turns at a kill']} times",
    )
