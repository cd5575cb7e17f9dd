"""Plays whole battles through the bot, and measures their replays."""

import asyncio
import time
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.tables import run_lines
from bot.base.spool import Content
from bot.service.dispatcher import Dispatcher
from bot.service.render_pool import picture_files
from bot.store.store import open_store
from bot.terminal.session import Session
from bot.ui.buttons import Press
from bot.ui.reply import Caller, Scene
from rules import Player
from rules.ai.computer import next_order
from rules.ai.land.unit_orders import next_land_order
from rules.table.turns import EndTurn

BATTLES = {
    "at sea": "/game new harbour rounds:6 opponent:computer",
    "on land": "/game new land map:true rounds:6 opponent:computer",
}


async def fight(session: Session, opening: str) -> None:
    """Play a whole game against the computer, which also chooses the player's orders."""
    await run_lines(session, [opening, "/game join"])
    dispatcher, player = session.dispatcher, Player(session.player, session.player)
    if (await dispatcher.state_of(session.channel)).has_land_map:
        for line in "/terrain random", "/army preset", "/game ready":
            await session.run(line)
    while not (state := await dispatcher.state_of(session.channel, player)).result:
        if state.has_land_map:
            order = next_land_order(state, state.active) or EndTurn(warned=True)
        else:
            order = next_order(state, player)
        reply = await dispatcher.handle(Caller(player, session.channel), Press(order))
        assert reply.ok, reply


async def replay(session: Session) -> Content:
    reply = await session.run("/game replay")
    assert reply and reply.ok, reply
    (file,) = (await picture_files(reply.pictures)).values()
    return file


async def _slowest_map_during_a_replay(session: Session) -> float:
    scene = Scene(await session.dispatcher.state_of(session.channel))
    drawing, slowest = asyncio.create_task(replay(session)), 0.0
    while not (await asyncio.wait([drawing], timeout=0.2))[0]:
        start = time.perf_counter()
        await picture_files({"map.png": scene})
        slowest = max(slowest, time.perf_counter() - start)
    return slowest * 1000


async def replays(folder: Path) -> AsyncIterator[Figure]:
    async with open_store(folder / "replays.db") as store:
        dispatcher = Dispatcher(store, map(str, range(1_000_000)).__next__)
        for where, opening in BATTLES.items():
            session = Session(dispatcher, room=where)
            while (await dispatcher.state_of(session.channel)).round < 6:  # some end sooner
                await fight(session, opening)
            start = time.perf_counter()
            size = len(await replay(session))
            taken = time.perf_counter() - start
            yield Figure(f"A six-round replay {where}", taken, " s", 5, detail=f"{size // 1000} KB")
        slowest = await _slowest_map_during_a_replay(session)
        yield Figure("A map while that is drawn, slowest", slowest, " ms", 500)
