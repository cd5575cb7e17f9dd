"""Threads for work that would hold up the event loop."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class Owner(NamedTuple):
    """The player whom a job is done for, and how its seconds are counted against them."""

    id: str = ""
    charge: Callable[[float], None] | None = None


NO_PLAYER = Owner()  # for the terminal, and for work that nobody asked for


class Pool:
    """A fair thread pool: each owner has at most one job running or next in line."""

    def __init__(
        self, threads: int, name: str, timer: Callable[[], float] = time.thread_time
    ) -> None:
        self._threads, self._timer = ThreadPoolExecutor(threads, name), timer
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def run(
        self, owner: Owner, work: Callable[[], T], check: Callable[[], None] | None = None
    ) -> T:
        """Run `work` in a thread, and charge its time to the owner.

        `check` may refuse the job. It is called once the owner's earlier jobs are done and charged.
        """
        seconds = 0.0

        def timed() -> T:
            nonlocal seconds
            start = self._timer()
            try:
                return work()
            finally:
                seconds = self._timer() - start

        async with self._queues.setdefault(owner.id, asyncio.Lock()):
            if check:
                check()
            try:
                return await asyncio.get_running_loop().run_in_executor(self._threads, timed)
            finally:
                if owner.charge:
                    owner.charge(seconds)


# They share one interpreter, so more would not be faster. They let short jobs pass long ones.
WORKERS = Pool(8, "worker")
