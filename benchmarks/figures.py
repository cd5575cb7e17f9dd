"""The figures that a benchmark reports, and helpers for timing them."""

import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @property
    def met(self) -> bool:
        low = self.at_least is None or self.value >= self.at_least
        return low and (self.at_most is None or self.value <= self.at_most)

    def __str__(self) -> str:
        bounds = {"at most": self.at_most, "at least": self.at_least}
        target = ", ".join(f"{k} {v:g}{self.unit}" for k, v in bounds.items() if v is not None)
        value = f"{self.value:.0f}" if self.value >= 100 else f"{self.value:.3g}"
        detail = f" ({self.detail})" if self.detail else ""
        verdict = "" if self.met else " MISSED"
        return f"| {self.what} | {value}{self.unit}{detail} | {target}{verdict} |"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


async def side_by_side(rounds: int, *works: Callable[[], Awaitable[object]]) -> list[float]:
    """Return each job's median time. They take turns, so that load affects them alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for taken, work in zip(times, works, strict=True):
            start = time.perf_counter()
            await work()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in times]


def ratio(what: str, times: Sequence[float], at_most: float) -> Figure:
    small, large = times
    return Figure(
        what,
        large / small,
        "×",
        at_most,
        detail=f"{large * 1000:.1f} ms against {small * 1000:.1f}",
    )
