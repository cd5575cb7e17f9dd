"""Measures what a tap on the panel costs in a big land battle, against what `/map` costs."""

import itertools
import random
import statistics
import time
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from benchmarks.figures import Figure, ratio
from bot.service.announcements import write_bulletin
from bot.service.dispatcher import Dispatcher
from bot.service.render_pool import picture_files
from bot.store.store import open_store
from bot.ui.buttons import Press, read_press
from bot.ui.queries.general import ShowMap
from bot.ui.queries.panel import Panel
from bot.ui.reply import Bulletin, Button, Caller, Pressed, Reply
from tests.support.table import Table

GAMES, PLAYERS = 3, ("ana", "ben")
OWN_CHOICES = 0.5  # the share of taps that are not on the blue button


class TimedTable:
    """Times each request with all the work that it causes on Discord, apart from sending."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.taps: list[float] = []
        self.maps: list[float] = []
        self.announcement: Bulletin | None = None

    async def tap(self, button: Button, on: Reply) -> Reply:
        """Time a press and then a `/map` of the same position, and return the page now shown."""
        pressed: Pressed = "private" if on.private else "public"
        reply = await self._time(read_press(button.id), pressed, self.taps)
        await self._time(Press(ShowMap()), None, self.maps)
        return reply.panel or reply

    async def _time(self, press: Press, pressed: Pressed | None, times: list[float]) -> Reply:
        dispatcher, session = self.table.dispatcher, self.table.session
        caller = Caller(session.speaker, session.channel, pressed=pressed)
        start = time.perf_counter()
        reply = await dispatcher.handle(caller, press)
        await picture_files((reply.panel or reply).pictures)
        self.announcement = reply.opens or self.announcement
        game = await dispatcher.latest_if_readable(session.channel)
        if reply.recorded and game and self.announcement:
            await write_bulletin(dispatcher, game, self.announcement)
        times.append(time.perf_counter() - start)
        return reply


async def taps(folder: Path, armies: Sequence[Path] = ()) -> AsyncIterator[Figure]:
    """Play whole battles between the armies in these two files, or else two presets."""
    async with open_store(folder / "taps.db") as store:
        timed = TimedTable(Table(Dispatcher(store, map(str, itertools.count()).__next__)))
        for game in range(GAMES):
            timed.announcement = await _set_up(timed.table, armies)
            await _play(timed, random.Random(game))
    usual_map = statistics.median(timed.maps)
    what = (
        f"A tap on the panel with 2,000 points a side, against `/map`, median of {len(timed.taps)}"
    )
    yield ratio(what, (usual_map, statistics.median(timed.taps)), 2)
    slow_tap = statistics.quantiles(timed.taps, n=20)[-1]
    yield ratio("… the 95th percentile, against the same median `/map`", (usual_map, slow_tap), 5)


async def _set_up(table: Table, armies: Sequence[Path]) -> Bulletin | None:
    """Start a battle, and return its first announcement."""
    lists = [f'/army import file:"{path}"' for path in armies] or ["/army preset"] * 2
    await table.play("/game new land map:true points:2000 rounds:6\n/terrain random")
    await table("/weather roll summer")
    for player, army in zip(PLAYERS, lists, strict=True):
        await table.play(f"as {player}\n/game join\n{army}")
    for player in PLAYERS:
        said = await table("/game ready", by=player)
    return said.reply.opens


async def _play(timed: TimedTable, chance: random.Random) -> None:
    """Play a battle to its end, by the blue button and by choosing units and steering them."""
    table = timed.table
    while not (start := await table.state()).result:
        table.session.player = start.players_to_move()[0].name
        page = (await table("/game status")).reply
        while (state := await table.state()).turn == start.turn and not state.result:
            own = [button for button in page.buttons if _selects_or_steers(button)]
            blue = [button for button in page.buttons if button.primary]
            buttons = own if own and chance.random() < OWN_CHOICES else blue
            page = await timed.tap(chance.choice(buttons), page)


def _selects_or_steers(button: Button) -> bool:
    return isinstance(button.request, Panel) and bool(button.request.piece) and not button.disabled
