"""Works out the hard computer's orders in another process.

A thread would hold the GIL and slow the event loop. There is only one such process, because each
further one would cost its own memory.
"""

import logging
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial

from bot.base.workers import NO_PLAYER, Owner, Pool
from bot.service.thinking_process import prepare_process
from rules.ai.computer import next_order
from rules.core.orders import Order
from rules.core.players import COMPUTER
from rules.core.state import State

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 20  # far longer than an order takes, so that only a hung process is killed


class Thinker:
    """Owns the process, which starts when first needed. Players take turns, one order each."""

    def __init__(self) -> None:
        # The work is in another process, so a player is charged for the time this thread waits.
        self._thread = Pool(1, "thinker", time.perf_counter)
        self._executor: ProcessPoolExecutor | None = None

    async def next_order(self, state: State, owner: Owner = NO_PLAYER) -> Order:
        """Return the hard computer's order. Raise if its process hangs, or dies twice."""
        return await self._thread.run(owner, partial(self._ask_with_retry, state))

    def stop(self) -> None:
        """Kill the process. The next order, if there is one, starts another."""
        executor, self._executor = self._executor, None
        if executor:
            # Before Python 3.14 an executor cannot kill a busy worker. The bot has no other child.
            for process in multiprocessing.active_children():
                process.kill()
            executor.shutdown()

    def _ask_with_retry(self, state: State) -> Order:
        """Ask again if the process has died, but not if it hung, since it would hang again."""
        try:
            return self._ask(state)
        except BrokenProcessPool:
            log.warning("The computer's process has died, so I am starting another")
            return self._ask(state)

    def _ask(self, state: State) -> Order:
        if not self._executor:
            # Forking is unsafe in a process that has threads.
            spawn = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(1, spawn, initializer=prepare_process)
        try:
            return self._executor.submit(next_order, state, COMPUTER).result(TIMEOUT_SECONDS)
        except (BrokenProcessPool, TimeoutError):
            self.stop()
            raise


THINKER = Thinker()
