"""Measures drawing a map and plotting a move."""

import itertools
import statistics
from collections.abc import AsyncIterator, Iterator
from functools import partial
from pathlib import Path

from benchmarks.battle import pitched_battle
from benchmarks.figures import Figure, ratio, seconds
from benchmarks.tables import crowded_sea
from bot.maps.canvas import encode
from bot.maps.drawing import draw, paint
from bot.ui.reply import Scene
from rules import State
from rules.ai.sea.pathfinding import move_to_engage


def _drawing(what: str, state: State) -> Iterator[Figure]:
    scene = Scene(state)
    finished = paint(scene).canvas.image
    pairs = [(seconds(lambda: encode(finished)), seconds(lambda: draw(scene))) for _ in range(40)]
    bare, whole = (statistics.median(times) for times in zip(*pairs, strict=True))
    yield ratio(f"{what}, against only downscaling and encoding it", (bare, whole), 2)
    yield Figure("Its size", len(draw(scene)) / 1000, " KB", 300)


async def charts(folder: Path) -> AsyncIterator[Figure]:
    state = crowded_sea(20)
    for figure in (*_drawing("A 20-ship map", state), *_drawing("A 30-unit map", pitched_battle())):
        yield figure
    duels = itertools.product(state.afloat("Red"), state.in_play("Blue"))
    times = [seconds(partial(move_to_engage, state, ship, target)) * 1000 for ship, target in duels]
    detail = f"median {statistics.median(times):.0f} ms"
    yield Figure("`engage` among 20 ships, slowest of 100", max(times), " ms", 200, detail=detail)
