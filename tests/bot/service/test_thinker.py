"""The hard admiral's process."""

import os
import signal
import subprocess
import sys
import time
from multiprocessing import active_children

import pytest

from bot.service import computer_turn, thinker
from bot.service.thinker import THINKER
from rules.core.players import COMPUTER

HARD = "/game new sea points:100 level:hard"


@pytest.fixture(autouse=True)
def stopped():
    THINKER.stop()
    yield
    THINKER.stop()


async def test_only_a_hard_game_starts_it_and_a_dead_one_is_replaced(table, monkeypatch):
    await table("/game new sea points:100 level:normal")
    assert not active_children()
    monkeypatch.delattr(computer_turn, "next_order")  # so that the normal admiral cannot step in
    await table.play(f"in hard\n{HARD}\n/game join\n/fleet preset")
    (first,) = active_children()
    first.kill()
    await table.play("dice 1 6\n/game ready")
    assert (await table.state()).turn == 2
    (second,) = active_children()
    assert second is not first
    THINKER.stop()
    assert not active_children()


def die(state, player):
    os._exit(1)


def hang(state, player):
    time.sleep(60)


@pytest.mark.parametrize(("fault", "seconds"), [(die, 20), (hang, 0.05)])
async def test_the_normal_admiral_stands_in_for_one_that_dies_or_hangs(
    table, monkeypatch, errors, fault, seconds
):
    monkeypatch.setattr(thinker, "next_order", fault)
    monkeypatch.setattr(thinker, "TIMEOUT_SECONDS", seconds)
    await table(HARD)
    assert (await table.state()).seat_of(COMPUTER).ready
    assert errors and not active_children()
    errors.clear()


KILLED_BOT = """
import multiprocessing, os, signal, time
from concurrent.futures import ProcessPoolExecutor
from bot.service.thinking_process import prepare_process
executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), prepare_process)
executor.submit(os.getpid).result()
executor.submit(time.sleep, 60)
os.kill(os.getpid(), signal.SIGKILL)
"""


def test_the_process_does_not_outlive_a_killed_bot():
    # The worker shares the output pipes, so this returns only once the worker has exited too.
    bot = subprocess.run([sys.executable, "-c", KILLED_BOT], capture_output=True, timeout=40)
    assert bot.returncode == -signal.SIGKILL
