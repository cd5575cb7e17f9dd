"""The one path of every order and query, and the one handler of their errors."""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import Callable
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.admiralty import let_admiral_play
from bot.buttons import Press
from bot.layout import lay_out
from bot.markup import small
from bot.queries.closing import Delete
from bot.queries.help import Help
from bot.queries.opening import OpenGame
from bot.query import Query
from bot.rations import Rations
from bot.reply import Button, Reply, refusal
from bot.results import present
from bot.sitting import Caller, Sitting
from bot.store.records import Game
from bot.store.store import Store
from rules import Refusal, State
from rules.ai.admiral import has_orders
from rules.model.state import COMPUTER

log = logging.getLogger(__name__)


class Referee:
    def __init__(self, store: Store, new_seed: Callable[[], str] = secrets.token_hex) -> None:
        self.store = store
        self._new_seed = new_seed
        self._rations = Rations()
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def handle(self, caller: Caller, press: Press) -> Reply:
        """Never raises. A command is a press that cannot go stale."""
        async with self.queue(caller.channel):
            sitting = self._sit(caller)
            try:
                sitting.game = await self.store.games.latest(caller.channel) or sitting.game
                _check_readable(sitting.game, press)
                press.check(sitting.game)
                reply = await _answer(sitting, press)
            except Exception as error:
                reply = explain(error)
                if press.pasted:  # the box has closed, and its text would be lost
                    reply = replace(reply, files={"your-list.txt": press.pasted.encode()})
            if sitting.saved and has_orders(sitting.state, COMPUTER):
                await let_admiral_play(sitting)
                reply = replace(present(sitting.saved), dice=reply.dice)
            return lay_out(_rationed(sitting, reply), sitting.game, press.page)

    async def resume(self, channel: str) -> Reply | None:
        """Finish a computer's turn that a restart cut short, if there is one."""
        async with self.queue(channel):
            game = await self.store.games.latest(channel)
            if not game or not has_orders(game.state, COMPUTER):
                return None
            sitting = replace(self._sit(Caller(COMPUTER, channel, game.server)), game=game)
            await let_admiral_play(sitting)
            return lay_out(present(sitting.saved), sitting.game) if sitting.saved else None

    def queue(self, channel: str) -> asyncio.Lock:
        return self._queues.setdefault(channel, asyncio.Lock())

    async def state_of(self, channel: str) -> State:
        game = await self.store.games.latest(channel)
        return game.state if game else State()

    def _sit(self, caller: Caller) -> Sitting:
        empty = Game(caller.channel, 1, caller.server, self._new_seed(), 0, State())
        return Sitting(self.store, caller, empty, self._new_seed, present, self._rations)


def _check_readable(game: Game, press: Press) -> None:
    if game.damaged and not isinstance(press.request, OpenGame | Delete | Help):
        raise Refusal(
            "This channel's game is damaged, and I cannot read it. The bot's host may have a "
            "backup; or `/game new` starts another."
        )


def _rationed(sitting: Sitting, reply: Reply) -> Reply:
    """A result is never withheld, only its picture."""
    try:
        if reply.pictures:
            sitting.ration("pictures", len(reply.pictures))
    except Refusal as error:
        if not sitting.saved:
            return explain(error)
        return replace(reply, lines=[*reply.lines, small(f"No map. {error}")], pictures={})
    return reply


async def _answer(sitting: Sitting, press: Press) -> Reply:
    if not isinstance(press.request, Query):
        return await sitting.carry_out(press.request)
    game = sitting.game
    reply = await press.request.answer(sitting)
    looked = sitting.game is game  # asking again for a page must change nothing
    return replace(reply, again=reply.again or press.request) if looked else reply


def explain(error: BaseException) -> Reply:
    """What a player is told when a request fails."""
    if isinstance(error, Refusal):
        offers = [Button(label, order, "turn") for label, order in error.offers.items()]
        return refusal(str(error), offers)
    if isinstance(error, sqlite3.OperationalError):
        log.error("The database refused a request: %s", error)
        return refusal(
            f"I cannot use my database ({error}), so nothing was rolled and nothing has changed. "
            "Try again soon, and tell the bot's host if it goes on."
        )
    log.error("A request failed", exc_info=error)
    return refusal("Something went wrong on my side, and nothing has changed. It has been logged.")
