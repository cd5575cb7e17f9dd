"""Measures the real process under load."""

import asyncio
import itertools
import re
import statistics
import time
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from benchmarks.figures import Figure, ratio
from rules.core.limits import LIMITS
from tests.support.wire import RUN, Discord

AT_ONCE = 16
SKIRMISH = (
    "/weather set Clear",
    "/ship add frigate Hammer",
    "/ship add dreadnought Grimnar",
    "/fire ignite hedge",
    "/ship fire-broadside Hammer Grimnar range:12",
    "/turn next",
    "/ship fire-broadside Grimnar Hammer range:12",
    "/turn next",
)
MAPPED = ("/game new sea", "/fleet preset", "/fleet preset", "/turn next")
HARD = (
    "/game new sea level:hard",
    "/game join",
    "/fleet preset",
    "/game ready",
    *["/turn next"] * 4,
)
LAND = (
    "/game new land opponent:computer points:1000",
    "/game join",
    "/terrain random",
    "/army preset",
    "/game ready",
    *["/turn next"] * 4,
)
# The same client and commands, which store and decide nothing.
IDLE = f"""
from bot.gateway.client import Weathergage
async def answer(self, interaction, options):
    await interaction.response.send_message("word " * 60)
Weathergage.serve_command = answer
{RUN}
"""


async def _play(discord: Discord, name: str, rooms: int, lines: Sequence[str]) -> float:
    """Play these lines in many rooms at once, and return the commands served a second."""
    left, start = iter(range(rooms)), time.perf_counter()

    async def player() -> None:
        for room in left:
            for line in lines:
                await discord.slash(line, f"{name}{room}", f"{name}{room}")

    await asyncio.gather(*(player() for _ in range(AT_ONCE)))
    return rooms * len(lines) / (time.perf_counter() - start)


async def _rate(database: Path, program: str) -> float:
    async with Discord(database) as discord:
        await discord.start(program)
        return await _play(discord, "room", 100, SKIRMISH)


async def throughput(folder: Path) -> AsyncIterator[Figure]:
    pairs = [
        (await _rate(folder / "idle.db", IDLE), await _rate(folder / f"load{n}.db", RUN))
        for n in range(5)
    ]
    idle, real = sorted(pairs, key=lambda pair: pair[1] / pair[0])[len(pairs) // 2]
    detail = f"{real:.0f} a second against {idle:.0f}"
    yield Figure("Commands, against a bot that does nothing", real / idle, "×", None, 0.28, detail)


async def _map(discord: Discord, room: str, by: str) -> float:
    """Return the seconds from asking for a map until its picture has arrived."""
    exchange = await discord.send("/map", room, by)
    await asyncio.wait_for(exchange.uploaded.wait(), 60)
    return time.perf_counter() - exchange.sent_at


async def sharing(folder: Path) -> AsyncIterator[Figure]:
    """Time a player's maps on a quiet bot, and while another's whole allowance is drawn."""
    async with Discord(folder / "sharing.db") as discord:
        await discord.start()
        await _play(discord, "sea", 1, MAPPED)
        await _play(discord, "land", 1, LAND[:5])  # another ground, so that none can be kept
        await _map(discord, "land0", "first")
        await _map(discord, "sea0", "first")
        quiet, behind, rolls = [], [], []
        for number in range(5):  # with new players each time, who have their whole allowance
            player = f"player{number}"
            quiet += [await _map(discord, "sea0", player) for _ in range(5)]
            flood = asyncio.gather(
                *(_map(discord, "land0", f"flood{number}") for _ in range(LIMITS.pictures))
            )
            for _ in range(5):
                behind.append(await _map(discord, "sea0", player))
                rolls.append((await discord.slash("/roll d6", "dice", player)).seconds)
            assert not flood.done(), "some of those maps were timed on a quiet bot"
            await flood
        medians = [statistics.median(quiet), statistics.median(behind)]
        figure = ratio("A map behind another player's full allowance of maps", medians, 3)
        yield figure._replace(detail=f"{figure.detail}; slowest {max(behind) * 1000:.0f}")
        yield Figure(
            "A `/roll` in another channel meanwhile, slowest", max(rolls) * 1000, " ms", 100
        )


async def crowds(folder: Path) -> AsyncIterator[Figure]:
    async with Discord(folder / "crowds.db") as discord:
        await discord.start()
        await _play(discord, "room", 10_000, SKIRMISH[1:3] + SKIRMISH[4:6])
        await _play(discord, "sea", 50, MAPPED)
        await _play(discord, "solo", 4, ("/game new harbour opponent:computer",))
        await _play(discord, "hard", 1, HARD)
        await _play(discord, "land", 4, LAND)
        for room in ("hard0", "land0"):
            await discord.slash("/game replay", room, room)
        sent = 0
        while sent < (sent := len(discord.requests)):  # noqa: ASYNC110 (late pictures are arriving)
            await asyncio.sleep(5)

        async def look(viewer: int) -> None:
            for number in itertools.count():  # by many users, so that none is rate limited
                await _map(discord, f"sea{number % 50}", f"viewer{viewer}-{number}")

        viewers = [asyncio.create_task(look(viewer)) for viewer in range(3)]
        lines = itertools.product(range(125), SKIRMISH)
        waits = [
            (await discord.slash(line, f"text{room}", f"text{room}")).seconds
            for room, line in lines
        ]
        for viewer in viewers:
            viewer.cancel()
        slowest = statistics.quantiles(waits, n=100)[98] * 1000
        yield Figure("Text commands while maps are drawn, 99th percentile", slowest, " ms", 100)
        assert discord.process
        bot = _megabytes(discord.process.pid, "status", "VmHWM")
        children = _children(discord.process.pid)  # the hard admiral, and Python's resource tracker
        admiral = sum(_megabytes(pid, "status", "VmHWM") for pid in children)
        # These are the libraries that the bot has loaded too.
        shared = sum(_megabytes(pid, "smaps_rollup", "Shared_Clean") for pid in children)
        what = "Peak memory through 10,000 games and their maps"
        detail = f"the bot {bot:.0f} and its hard admiral {admiral:.0f}, sharing {shared:.0f}"
        yield Figure(what, bot + admiral - shared, " MB", 300, detail=detail)


def _children(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for each in lists for child in each.read_text().split()]


def _megabytes(pid: int, file: str, field: str) -> float:
    text = Path(f"/proc/{pid}/{file}").read_text()
    return int(re.findall(rf"{field}:\s*(\d+)", text)[0]) * 1024 / 1e6
