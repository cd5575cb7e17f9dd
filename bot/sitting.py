"""One request at one channel's table."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.narration.entry import narrate
from bot.reply import Reply
from bot.store.records import Entry, Game, to_json
from bot.store.store import Store
from rules import Dice, Order, Player, State, apply, sealed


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

    @property
    def state(self) -> State:
        return self.game.state

    async def carry_out(self, order: Order) -> Reply:
        game, entry = self._resolve(self.game, order)
        # Worded first, so that any failure comes while nothing has changed.
        reply = narrate(game, entry)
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
