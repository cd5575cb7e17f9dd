"""The players of the crash benchmark. After a kill, they resume from what the database holds."""

import itertools
import re

from benchmarks.crash_rows import is_all_shown, state_in
from bot.ui.buttons import read_press
from bot.ui.queries.general import Status
from bot.ui.queries.panel import Panel
from rules import State
from rules.core.pieces import SIDES
from rules.table.set_up import next_set_up_step
from tests.support.wire import Discord, until
from tests.support.wire_records import Exchange, Json, Message

BLUE = 1
SET_UP = {"weather": "/weather roll summer", "fleet": "/fleet preset", "ready": "/game ready"}


class Players:
    """Gives only orders that the bot must accept, so that every answered one must be saved."""

    def __init__(self, discord: Discord) -> None:
        self.discord = discord
        self.orders: list[Exchange] = []
        self.panel_orders: list[Exchange] = []  # those of them that were given on a private panel
        self._serial = itertools.count()

    async def roll(self, room: str) -> None:
        while True:
            number = next(self._serial)
            player = f"roller{number}"  # or they would meet the limit on one user's orders
            await self.order(f"/roll 3d6 roll{number}x", room, player)
            await self.order("/turn next", room, player)

    async def sail(self, room: str) -> None:
        """Have two players fight one mapped battle after another."""
        while True:
            state = await self.state_once_shown(room)
            if not state or state.result:
                await self.order("/game new sea 300 rounds:3", room, f"{room}Red")
            elif side := next((each for each in SIDES if not state.players(each)), None):
                await self.order(f"/game join {side}", room, f"{room}{side}")
            else:
                await self.play_on(room, state)

    async def state_once_shown(self, room: str) -> State | None:
        """Return the room's game, once all its results have been shown."""
        database, channel = self.discord.database, self.discord.server.place(room)["id"]
        await until(lambda: is_all_shown(database, channel))
        return state_in(database, channel)

    async def play_on(self, room: str, state: State) -> None:
        """Give the next order of the set-up, or play a turn by its blue buttons."""
        if not state.turn:
            player, need = next(
                (p, n) for p in state.players() if (n := next_set_up_step(state, p))
            )
            await self.order(SET_UP[need], room, player.name)
            return
        name, channel = state.players_to_move()[0].name, self.discord.server.place(room)["id"]
        message: Message | None = next(filter(_blue, self.discord.history(channel)))
        if message and _is_for_another_turn(message, state.turn):
            status = await self.discord.send("/game status", room, name)
            await status.answered.wait()
            message = _private_answer(status)
        while message and (button := _blue(message)):
            request = read_press(button["custom_id"]).request
            if message.viewer and isinstance(request, Status):  # the enemy has to decide
                return
            exchange = await self.discord.press(message, button, room, name)
            if not isinstance(request, Panel | Status):
                self.orders.append(exchange)
                self.panel_orders += [exchange] if message.viewer else []
            await exchange.answered.wait()
            message = _private_answer(exchange)

    async def order(self, line: str, room: str, by: str) -> None:
        exchange = await self.discord.send(line, room, by)
        self.orders.append(exchange)
        await exchange.answered.wait()

    async def confirm(self, line: str, label: str, room: str, by: str) -> Exchange:
        """Give a command that asks first, and press its button, without waiting for the answer."""
        question = await self.discord.send(line, room, by)
        await question.answered.wait()
        message = _private_answer(question)
        assert message, question.text
        (button,) = (each for each in message.buttons if each["label"] == label)
        return await self.discord.press(message, button, room, by)


def _private_answer(exchange: Exchange) -> Message | None:
    return exchange.message if exchange.message and exchange.message.viewer else None


def _is_for_another_turn(message: Message, turn: int) -> bool:
    button = _blue(message)
    found = button and re.search(r"t(\d+)", read_press(button["custom_id"]).stamp)
    return bool(found and int(found[1]) != turn)


def _blue(message: Message) -> Json | None:
    return next((each for each in message.buttons if each["style"] == BLUE), None)
