"""Compares the odds shown for a charge with many rolled fights, and times working them out."""

import statistics
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure, seconds
from rules.land.charge_forecast import forecast_charge
from rules.land.charges import UnitCharge
from tests.support.random_fights import compare_odds, random_charge

PAIRS, TRIES = 200, 500
MOST_ERRORS = 4  # of 600 fair comparisons, one is this far out in about one run of 25


async def fight_odds(folder: Path) -> AsyncIterator[Figure]:
    times = []
    for seed in range(PAIRS):
        state, order = random_charge(seed)
        charge = UnitCharge(order.unit, order.target, None, order.distance, order.face)
        times.append(seconds(partial(forecast_charge, state, charge.approach(state))) * 1000)
    with ProcessPoolExecutor() as pool:
        pairs = list(pool.map(partial(compare_odds, tries=TRIES), range(PAIRS)))
    worst = [max(comparison.errors for comparison in pair) for pair in pairs]
    detail = f"{TRIES} fights each; worst seed {worst.index(max(worst))}"
    what = f"A charge's odds against its dice, worst of {PAIRS} pairs"
    yield Figure(what, max(worst), " standard errors", MOST_ERRORS, detail=detail)
    detail = f"median {statistics.median(times):.0f} ms"
    yield Figure("Working out a charge's odds, slowest", max(times), " ms", detail=detail)
