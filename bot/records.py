"""A game and the entries of its history, as the store gives them to the rest of the bot."""

import msgspec
from msgspec import Struct

from rules.core.dice import seal_of
from rules.core.orders import Event
from rules.core.players import Player
from rules.core.state import State
from rules.parsing.names import fold
from rules.table.turns import FightsUnfought, OrdersUngiven, RequestsUnanswered, ShotsUnfired

EntryKey = tuple[int, int]  # a game's id, and a version


class Game(Struct, frozen=True):
    """A game as it stood after one of its entries. At version 0 it is not stored yet."""

    channel: str
    number: int
    server: str | None
    seed: str
    version: int
    state: State
    basis: int = 0  # the newest order that stands
    waiting_since: float | None = None
    damaged: bool = False  # its state could not be read, and `state` is an ended game in its place
    edition: int = 0  # how often its stored history has been rewritten

    @property
    def seal(self) -> str:
        return seal_of(self.seed)

    @property
    def id(self) -> int:
        """Taken from the seal, so a game needs no trip to the database to get one."""
        return int(self.seal[:14], 16)


class Entry(Struct, frozen=True):
    """One order and what came of it."""

    version: int
    basis: int
    cause: str
    at: float
    player: Player
    given: str
    dice: list[tuple[int, int]]
    by_hand: int
    events: list[Event]

    @property
    def is_order(self) -> bool:
        """Whether this is an order of the battle, and not an aside or an undo."""
        return self.basis == self.version

    @property
    def is_public(self) -> bool:
        warning = ShotsUnfired | RequestsUnanswered | OrdersUngiven | FightsUnfought
        return not isinstance(self.events[0], warning)


def is_on_discord(channel: str) -> bool:
    """The terminal's channels have names. Nothing is posted to them, and nobody reminded."""
    return channel.isdigit()


def terminal_channel(room: str) -> str:
    return f"terminal:{fold(room)}"


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


Step = tuple[Game, Entry]  # an entry, and the game as it leaves it
