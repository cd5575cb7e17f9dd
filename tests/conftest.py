import gc
import itertools
import logging

import pytest
from hypothesis import HealthCheck, settings

from bot.gateway.client import Weathergage
from bot.service.dispatcher import Dispatcher
from bot.store.store import open_store
from tests.support.discord_limits import request_faults
from tests.support.game import Game
from tests.support.server import Server
from tests.support.table import Table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # so that the collector does not scan every module and test again and again


@pytest.fixture(autouse=True)
def errors(caplog):
    """Any error in the log fails the test, unless the test takes it out of this list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.root.addHandler(handler)
    yield records
    logging.root.removeHandler(handler)
    assert not [logging.Formatter().format(record) for record in records]


@pytest.fixture
def database(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
async def dispatcher(database):
    seeds = (f"seed {number}" for number in itertools.count())
    async with open_store(database) as store:
        yield Dispatcher(store, seeds.__next__)


@pytest.fixture
def table(dispatcher):
    return Table(dispatcher)


@pytest.fixture
def simcord_bot(dispatcher, request):
    # On a busy disk, one write can outlast the usual five seconds.
    request.applymarker(pytest.mark.simcord(shard_count=1, settle_timeout=30))
    return Weathergage(dispatcher)


@pytest.fixture
async def server(simcord_env, dispatcher):
    """The bot in a simulated Discord, held to the limits that the simulation does not check."""
    yield Server(simcord_env, dispatcher)
    assert not [fault for each in simcord_env.http_requests for fault in request_faults(each.json)]


@pytest.fixture
async def duel(table):
    """ana (Red) against ben (Blue), on land, in Red's first turn."""
    await table.play("""/game new land
        press Join Red
        /game ready
        as ben
        press Join Blue
        dice 6 1
        press Ready
        as ana""")
    return table


@pytest.fixture
def game():
    return Game()
