"""The one process in which the hard admiral thinks, where it cannot hold the event loop's GIL.

`multiprocessing` would import the bot's main module there, and start a second process to track it.
"""

import atexit
import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot.base.workers import NO_PLAYER, Owner, Pool
from rules.core.orders import Order
from rules.core.state import State

log = logging.getLogger(__name__)

PROGRAM = Path(__file__).with_name("thinking_process.py")
LONGEST_THOUGHT = 20  # seconds: far above an order's, so that only a hung process is killed
LONGEST_EXIT = 2
GONE = (OSError, EOFError, pickle.UnpicklingError)


class Thinker:
    """It starts with the first order that is asked for. Players take turns, an order each."""

    def __init__(self) -> None:
        # The work is in another process, so the time that this thread waits for it is charged.
        self._thread = Pool(1, "thinker", time.perf_counter)
        self.process: subprocess.Popen[bytes] | None = None

    async def next_order(self, state: State, owner: Owner = NO_PLAYER) -> Order:
        return await self._thread.run(owner, partial(self._think, state))

    def stop(self) -> None:
        """The next order, if there is one, starts another process."""
        process, self.process = self.process, None
        if process:
            with suppress(subprocess.TimeoutExpired, BrokenPipeError):
                process.communicate(timeout=LONGEST_EXIT)
            process.kill()
            process.wait()

    def _think(self, state: State) -> Order:
        try:
            return self._ask(state)
        except TimeoutError:  # it would only hang again
            raise
        except GONE:
            log.warning("The admiral's process has died, so I am starting another")
            return self._ask(state)

    def _ask(self, state: State) -> Order:
        process = self.process = self.process or _start()
        assert process.stdin and process.stdout
        watchdog = threading.Timer(LONGEST_THOUGHT, process.kill)
        watchdog.start()
        try:
            process.stdin.write(pickle.dumps(state))
            process.stdin.flush()
            order: Order = pickle.load(process.stdout)
        except GONE as error:
            self.stop()
            if watchdog.finished.is_set():
                raise TimeoutError(f"No order came in {LONGEST_THOUGHT} seconds") from error
            raise
        finally:
            watchdog.cancel()
        return order


def _start() -> subprocess.Popen[bytes]:
    settings = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    return subprocess.Popen(
        [sys.executable, "-P", PROGRAM],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=settings | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        start_new_session=True,  # Ctrl-C is for the bot, which then stops this in good order
    )


THINKER = Thinker()
atexit.register(THINKER.stop)  # by then its thread has finished the order in hand
