"""A game and the entries of its history, as the store gives them to the rest of the bot."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import msgspec
from msgspec import Struct

from rules.core.dice import NamedRoll, seal_of
from rules.core.orders import Event
from rules.core.pieces import Side
from rules.core.players import Player
from rules.core.state import State
from rules.parsing.names import fold
from rules.table.leagues import Entrant, Fixture
from rules.table.new_game import NewGame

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
    rolls: Sequence[NamedRoll] = ()  # empty if it was saved before rolls had names

    @property
    def is_order(self) -> bool:
        """Whether this is an order of the battle, and not an aside or an undo."""
        return self.basis == self.version

    @property
    def is_public(self) -> bool:
        return not self.events[0].is_warning


def is_on_discord(channel: str) -> bool:
    """The terminal's channels have names. Nothing is posted to them, and nobody reminded."""
    return channel.isdigit()


def terminal_channel(room: str) -> str:
    return f"terminal:{fold(room)}"


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


Step = tuple[Game, Entry]  # an entry, and the game as it leaves it


class League(Struct, frozen=True):
    id: int
    channel: str
    server: str | None
    name: str
    organiser: Player
    terms: NewGame
    entrants: Sequence[Entrant] = ()
    fixtures: Sequence[Fixture] = ()  # all of them, once it has started
    ended: bool = False  # before its last game
    message: int | None = None  # that holds its table
    revision: int = 0
    trouble: str | None = None  # why its round cannot be opened
    announced: bool = False  # who has won it

    @property
    def round(self) -> int | None:
        """The first with a game still to decide."""
        return min((each.round for each in self.fixtures if not each.outcome), default=None)

    @property
    def is_over(self) -> bool:
        return self.ended or bool(self.fixtures and not self.round)

    @property
    def in_play(self) -> list[Fixture]:
        return [each for each in self.fixtures if each.round == self.round and not each.outcome]

    def entrant(self, player: Player) -> Entrant | None:
        return next((each for each in self.entrants if each.player.id == player.id), None)

    def players(self, fixture: Fixture) -> dict[Side, Player]:
        by_number = {each.number: each.player for each in self.entrants}
        return {"Red": by_number[fixture.red], "Blue": by_number[fixture.blue]}

    def cause(self, fixture: Fixture) -> str:
        """Of the entry that opens a fixture's game. The trigger `fixture_opened` reads it."""
        return f"league-{self.id}-{fixture.number}"


class Challenge(Struct, frozen=True):
    key: str
    channel: str
    by: Player
    to: Player | None  # None for anyone
    terms: NewGame
    lapses: float


class ThreadGame(Struct, frozen=True):
    key: str  # never used for another game, and names no player: it goes into the export
    channel: str
    server: str | None
    name: str
    terms: NewGame
    red: Player
    blue: Player
    league: bool = False  # whether it counts in one


class Opened(NamedTuple):
    thread: str | None  # None once it has been erased
    game: int  # its id


class ThreadOpener(Protocol):
    async def check(self, channel: str) -> None:
        """Refuse, saying what is needed, if no thread can be made from this channel."""

    async def open(self, wanted: ThreadGame) -> Opened:
        """Make the thread, seat the players and call them to the checklist, once for each key.

        After a `Refusal` or a crash it can be asked again.
        """
