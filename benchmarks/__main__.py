"""Print each figure as a row of a Markdown table, and fail if any misses its target."""

import argparse
import asyncio
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import (
    admiral,
    balance,
    charts,
    cheap_wins,
    crashes,
    disk,
    dispelling,
    fight_odds,
    fleet_search,
    fuzz,
    generals,
    land,
    process,
    replays,
    scale,
    shot_odds,
    stalls,
    taps,
    thinking,
)

BENCHMARKS = {
    each.__name__: each
    for each in (
        process.throughput,
        process.crowds,
        process.sharing,
        scale.database,
        scale.tables,
        stalls.stalls,
        disk.disk,
        charts.charts,
        taps.taps,
        replays.replays,
        crashes.crashes,
        fuzz.fuzz,
        thinking.thinking,
        admiral.matches,
        balance.levels,
        balance.balance,
        balance.harbours,
        balance.convoys,
        balance.fogs,
        cheap_wins.exploits,
        cheap_wins.anchored,
        fleet_search.best_fleets,
        generals.generals,
        generals.standing,
        generals.raids,
        land.plotting,
        land.battles,
        fight_odds.fight_odds,
        shot_odds.shots,
        dispelling.dispelling,
    )
}


async def measure(names: list[str]) -> bool:
    print("| What | Measured | Target |\n| --- | --- | --- |")
    met = True
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            async for figure in BENCHMARKS[name](Path(folder)):
                print(figure, flush=True)
                met &= figure.met
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS))
    parser.add_argument("--kills", type=int, default=crashes.KILLS, help="for crashes")
    parser.add_argument(
        "--armies", nargs=2, type=Path, default=(), metavar="FILE", help="two lists, for taps"
    )
    arguments = parser.parse_args()
    BENCHMARKS["taps"] = partial(taps.taps, armies=arguments.armies)
    BENCHMARKS["crashes"] = partial(crashes.crashes, kills=arguments.kills)
    sys.exit(not asyncio.run(measure(arguments.only)))
