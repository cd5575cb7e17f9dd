"""One request at one channel's table."""

import asyncio
import functools
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import ParamSpec, TypeVar

from bot.reply import Reply
from bot.store.records import Entry, Game, to_json
from bot.store.store import Store
from rules import Dice, Order, Player, Refusal, State, apply, sealed

P = ParamSpec("P")
T = TypeVar("T")

# Searches are pure Python, so a second thread would only take turns from the event loop.
_THINKER = ThreadPoolExecutor(1, "thinker")


@dataclass(frozen=True)
class Caller:
    """Who is asking, and where."""

    player: Player
    channel: str
    server: str | None = None
    cause: str | None = None  # the interaction's id, if there is one
    faces: Sequence[int] = ()  # real dice, entered by hand


@dataclass
class Sitting:
    """The channel's other requests wait until this one is over."""

    store: Store
    caller: Caller
    game: Game
    new_seed: Callable[[], str]
    # Passed in, since a result's buttons are queries, and queries need this class.
    present: Callable[[Game, Entry], Reply]

    @property
    def state(self) -> State:
        return self.game.state

    async def think(self, search: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a search off the event loop, so that other channels are not kept waiting."""
        work = functools.partial(search, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(_THINKER, work)

    async def look_back(self, number: int, version: int) -> tuple[Game, Entry]:
        """One of this channel's games as it stood after an entry, and that entry."""
        game = await self.store.games.at(self.caller.channel, number, version)
        if game is None:
            raise Refusal("That game has been erased. `/game status` shows this channel's.")
        return game, (await self.store.games.entries(game, version, version))[0]

    def next_game(self) -> Game:
        """An empty table, to follow the channel's newest game."""
        number = self.game.number + bool(self.game.version)
        return Game(self.caller.channel, number, self.caller.server, self.new_seed(), 0, State())

    async def carry_out(self, order: Order, at: Game | None = None) -> Reply:
        game, entry = self._resolve(at or self.game, order)
        # Worded first, so that any failure comes while nothing has changed.
        reply = self.present(game, entry)
        await self.store.games.append((game, entry))
        self.game = game
        return reply

    def _resolve(self, game: Game, order: Order) -> tuple[Game, Entry]:
        caller, version = self.caller, game.version + 1
        cause = caller.cause or f"{game.id}-{version}"
        dice = Dice(sealed(game.seed, cause), caller.faces)
        state, events = apply(game.state, order, dice, caller.player)
        by_hand = min(len(caller.faces), len(dice.drawn))
        entry = Entry(
            version, cause, time.time(), caller.player, to_json(order), dice.drawn, by_hand, events
        )
        return replace(game, version=version, state=state), entry
