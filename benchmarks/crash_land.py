"""The crash benchmark's land battles, in which decisions wait and clocks run out."""

import time
from typing import NamedTuple

from benchmarks.crash_players import Players
from benchmarks.crash_rows import rows
from bot.base.clock import HOUR
from bot.ui.buttons import read_press
from rules import State
from rules.core.pieces import SIDES
from rules.land.reactions import React
from rules.table.dispel_orders import Dispel
from rules.table.secrets import open_secrets
from rules.table.set_up import next_set_up_step
from tests.support.wire import Discord, until
from tests.support.wire_records import snowflake

HOURS_UP = 8.5  # how far the bot's clock jumps between a start and the next kill
# Run in the bot's process. Its clock starts ahead of the real one, and jumps once it has connected.
# The bot would take that for a suspended machine, so only a restart is left to count as an outage.
MOVABLE_CLOCK = f"""
import asyncio, os, time
from bot.base import clock
from bot.gateway.client import Weathergage
from bot.store import uptime
ahead = [float(os.environ["SECONDS_AHEAD"])]
clock.now = lambda: time.time() + sum(ahead)
uptime.LONGEST_GAP_SECONDS = 10**9
async def jump_when_ready(bot, on_ready=Weathergage.on_ready):
    await on_ready(bot)
    await asyncio.sleep(0)  # for the other listeners
    await bot.dispatcher.store.uptime.note_running(clock.now())
    ahead.append({HOURS_UP * HOUR})
Weathergage.on_ready = jump_when_ready
"""
# They are mounted, so that they can cast spells in the first turn and charge in the second.
ARMY = "{side} Mage, character, wizard 2, cavalry, 150 points; 5 {side} Riders, 100 points"
SET_UP = {
    "terrain": '/terrain add hill Knoll at:"6,24"',
    "weather": "/weather set Clear",
    "army": f'/army import text:"{ARMY}"',
    "spells": '/magic spells "{side} Mage" fire',
    "ready": "/game ready",
}


class Battlefield(NamedTuple):
    """A channel in which land battles are fought, and how its players behave."""

    room: str
    answer_hours: float | None = None  # how long a decision waits, if the players ask for them
    has_clock: bool = False  # if so, Blue takes no turns, and the bot plays them late


BATTLEFIELDS = (
    Battlefield("prompt", answer_hours=0),
    Battlefield("slow", answer_hours=6),  # so the answer comes after a kill
    Battlefield("silent", answer_hours=1000),
    Battlefield("late", has_clock=True),
    Battlefield("lateAndSlow", answer_hours=6, has_clock=True),
)


class Outage(NamedTuple):
    end: float  # by the bot's clock
    seconds: float


class BotClock:
    """Moves the bot's time on by hours, both while it is down and while it is up."""

    def __init__(self, discord: Discord) -> None:
        self._discord = discord
        self.seconds_ahead = 0.0
        self.outages: list[Outage] = []

    def now(self) -> float:
        return time.time() + self.seconds_ahead

    def pass_hours_down(self, hours: float) -> None:
        self.seconds_ahead += hours * HOUR
        self.outages.append(Outage(self.now(), hours * HOUR))

    async def pass_hours_up(self) -> None:
        """Wait until the bot's clock has jumped, and it has noted that it was up meanwhile."""
        self.seconds_ahead += HOURS_UP * HOUR
        query = "SELECT 1 FROM uptime WHERE seen_at > ?"
        await until(lambda: rows(self._discord.database, query, self.now() - HOUR / 2))

    def seconds_up(self, start: float, end: float) -> float:
        """Return for how long the bot was up between two times."""
        down = sum(outage.seconds for outage in self.outages if start < outage.end <= end)
        return end - start - down


class Generals:
    """Plays one land battle after another on each battlefield."""

    def __init__(self, players: Players, clock: BotClock) -> None:
        self._players, self._discord, self._clock = players, players.discord, clock
        self.steps = 0  # each is an order of the set-up, a turn or an answer

    async def fight(self, field: Battlefield) -> None:
        """Play until the players have to wait for time to pass."""
        while True:
            await until(lambda: not self.is_due(field.room))
            state = await self._players.state_once_shown(field.room)
            if not await self._take_step(field, state):
                return
            self.steps += 1

    def is_due(self, room: str) -> bool:
        """Return whether the bot has a deadline to pass in this room, or a late turn to play."""
        query = (
            "SELECT 1 FROM games, uptime WHERE channel = ?1 "
            "AND (computer_to_play OR deadline <= ?2 OR time_up + downtime <= ?2)"
        )
        return bool(rows(self._discord.database, query, snowflake(room), self._clock.now()))

    async def _take_step(self, field: Battlefield, state: State | None) -> bool:
        """Give the next orders, and return whether there were any to give."""
        room = field.room
        if not state or state.result:
            line = f"/game new land 500 map:true rounds:4{' clock:1' * field.has_clock}"
            await self._players.order(line, room, f"{room}Red")
        elif not state.turn:
            await self._set_up(field, state)
        elif state.decision:
            if self._hours_waited(room) < (field.answer_hours or 0):
                return False
            await self._answer(room, f"{room}{state.decision.side}")
        elif field.has_clock and state.active == "Blue":
            return False
        else:
            await self._players.play_on(room, state)
        return True

    async def _set_up(self, field: Battlefield, state: State) -> None:
        room, order = field.room, self._players.order
        unasked = [seat.player for seat in open_secrets(state).seats if not seat.asks_about]
        if side := next((side for side in SIDES if not state.players(side)), None):
            await order(f"/game join {side}", room, f"{room}{side}")
        elif unasked and field.answer_hours is not None:
            await order("/turn orders charges:ask spells:ask", room, unasked[0].name)
        else:
            steps = ((seat, next_set_up_step(state, seat.player)) for seat in state.seats)
            seat, step = next((seat, step) for seat, step in steps if step)
            await order(SET_UP[step].format(side=seat.side), room, seat.player.name)

    def _hours_waited(self, room: str) -> float:
        query = "SELECT max(at) FROM entries JOIN games ON id = game WHERE channel = ?"
        ((asked_at,),) = rows(self._discord.database, query, snowflake(room))
        return float(self._clock.now() - asked_at) / HOUR

    async def _answer(self, room: str, player: str) -> None:
        """Press the first answer to the newest question."""
        message, button = next(
            (message, button)
            for message in self._discord.history(snowflake(room))
            for button in message.buttons
            if isinstance(read_press(button["custom_id"]).request, React | Dispel)
        )
        exchange = await self._discord.press(message, button, room, player)
        self._players.orders.append(exchange)
        await exchange.answered.wait()
