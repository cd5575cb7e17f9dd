"""Threads for work that would hold up the event loop."""

import asyncio
import gc
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

# Python's own 700 are fewer than a few requests hold, so it would sweep the same ones repeatedly.
YOUNG_OBJECTS = 10_000

# They share one interpreter, so more would not be faster. They let short jobs pass long ones.
_POOL = ThreadPoolExecutor(8, "worker")
_QUEUES: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def run_in_worker(owner: str, work: Callable[[], T]) -> T:
    """Each owner's jobs run one at a time, so that no player can take every thread."""
    async with _QUEUES.setdefault(owner, asyncio.Lock()):
        return await asyncio.get_running_loop().run_in_executor(_POOL, work)


def tune_interpreter() -> None:
    """Keep the event loop prompt in a long-running process. Call it once all is imported."""
    gc.freeze()  # what is imported stays for good, so the collector need never walk it again
    gc.set_threshold(YOUNG_OBJECTS)
    sys.setswitchinterval(0.001)  # the loop waits this long behind a worker at each socket call
