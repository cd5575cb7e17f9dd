"""Records that the store hands to the rest of the bot: games, entries, leagues and challenges."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import msgspec
from msgspec import Struct

from bot.base.timers import Timers
from rules.core.dice import NamedRoll, seal_of
from rules.core.orders import Event
from rules.core.pieces import Side
from rules.core.players import Player
from rules.core.state import State
from rules.parsing.names import fold_name
from rules.record import replace
from rules.table.consent import ConsentAsked
from rules.table.leagues import Entrant, Fixture
from rules.table.new_game import NewGame
from rules.table.secret_events import KeptSecret, events_seen_by

EntryKey = tuple[int, int]  # a game's id, and a version


class Game(Struct, frozen=True):
    """A game as it stood after one of its entries. At version 0 it is not stored yet."""

    channel: str
    number: int
    server: str | None
    seed: str
    version: int
    state: State
    basis: int = 0  # the version of the newest order that has not been undone
    waiting_since: float | None = None
    damaged: bool = False  # its state could not be read, and `state` is an ended game in its place
    edition: int = 0  # how often its stored history has been rewritten
    deadline: float | None = None  # when the standing orders settle the decision that now waits
    timers: Timers | None = None  # its players' time, if it has a clock

    @property
    def seal(self) -> str:
        """Return the hash of the seed, which is public while the seed is still secret."""
        return seal_of(self.seed)

    @property
    def id(self) -> int:
        """Return an id taken from the seal, so that a new game gets one without the database."""
        return int(self.seal[:14], 16)


class Entry(Struct, frozen=True):
    """One entry in a game's history: a request, with the dice and events that it produced."""

    version: int
    basis: int
    cause: str  # unique, so that a redelivered interaction cannot be saved twice
    at: float
    player: Player
    given: str  # the request, as JSON
    dice: list[tuple[int, int]]
    by_hand: int  # how many of the first dice a player entered
    events: list[Event]
    rolls: Sequence[NamedRoll] = ()  # empty if it was saved before rolls had names
    from_panel: bool = True  # any other result has a public message of its own

    @property
    def is_order(self) -> bool:
        """Return whether this is an order of the battle, and not an aside or an undo."""
        return self.basis == self.version

    @property
    def is_public(self) -> bool:
        """Return whether everyone may see some of this entry."""
        return self.seen_by(None).is_listed

    @property
    def is_listed(self) -> bool:
        """Return whether a log shows it. It shows no warning, and nobody else's secret order."""
        return not (self.events[0].is_warning or isinstance(self.events[0], KeptSecret))

    @property
    def asks_consent(self) -> bool:
        """Return whether its order now waits for Allow."""
        return any(isinstance(event, ConsentAsked) for event in self.events)

    def seen_by(self, viewer: Player | None) -> "Entry":
        """Return the entry as this player may see it, or with None as anyone may."""
        if not any(event.audience for event in self.events):
            return self
        seen = replace(self, events=events_seen_by(self.events, viewer))
        is_all_secret = isinstance(seen.events[0], KeptSecret)
        return replace(seen, dice=[], by_hand=0, rolls=()) if is_all_secret else seen


def is_on_discord(channel: str) -> bool:
    """Return whether a channel is Discord's, with a numeric id, and not the terminal's.

    Nothing is posted to a terminal channel, and nobody in one is reminded.
    """
    return channel.isdigit()


def terminal_channel(room: str) -> str:
    """Return the channel name under which a room in the terminal is stored."""
    return f"terminal:{fold_name(room)}"


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


Step = tuple[Game, Entry]  # an entry, and the game as it leaves it


class League(Struct, frozen=True):
    """A channel's round-robin league, with its players and fixtures."""

    id: int
    channel: str
    server: str | None
    name: str
    organiser: Player
    terms: NewGame
    entrants: Sequence[Entrant] = ()
    fixtures: Sequence[Fixture] = ()  # all of them, once it has started
    ended: bool = False  # true if it was ended before its last game
    message: int | None = None  # the id of the message that shows its table
    revision: int = 0
    trouble: str | None = None  # why its round cannot be opened
    announced: bool = False  # whether its winner has been announced

    @property
    def round(self) -> int | None:
        """Return the first round with a game still to decide, or None if there is none."""
        return min(
            (fixture.round for fixture in self.fixtures if not fixture.outcome), default=None
        )

    @property
    def is_over(self) -> bool:
        return self.ended or bool(self.fixtures and not self.round)

    @property
    def in_play(self) -> list[Fixture]:
        """Return the undecided fixtures of the current round."""
        return [
            fixture
            for fixture in self.fixtures
            if fixture.round == self.round and not fixture.outcome
        ]

    def entrant(self, player: Player) -> Entrant | None:
        """Return a player's entry in the league, or None if they have not joined."""
        return next((entrant for entrant in self.entrants if entrant.player.id == player.id), None)

    def players(self, fixture: Fixture) -> dict[Side, Player]:
        """Return a fixture's two players, by side."""
        by_number = {entrant.number: entrant.player for entrant in self.entrants}
        return {"Red": by_number[fixture.red], "Blue": by_number[fixture.blue]}

    def cause(self, fixture: Fixture) -> str:
        """Return the cause for the entry that opens a fixture's game.

        The database trigger `fixture_opened` reads it.
        """
        return f"league-{self.id}-{fixture.number}"


class Challenge(Struct, frozen=True):
    """An open invitation to a game, made to one player or to anyone."""

    key: str
    channel: str
    by: Player
    to: Player | None  # None for anyone
    terms: NewGame
    lapses: float  # the time at which it expires


class ThreadGame(Struct, frozen=True):
    """A request for a two-player game in a new thread."""

    key: str  # never used for another game, and names no player: it goes into the export
    channel: str
    server: str | None
    name: str
    terms: NewGame
    red: Player
    blue: Player
    league: bool = False  # whether the game counts in a league


class Opened(NamedTuple):
    """The thread and the game that were made for a `ThreadGame`."""

    thread: str | None  # None once it has been erased
    game: int  # its id


class ThreadOpener(Protocol):
    """Opens games in new threads, on Discord or in the terminal."""

    async def check(self, channel: str) -> None:
        """Refuse, saying what is needed, if no thread can be made from this channel."""

    async def open(self, wanted: ThreadGame) -> Opened:
        """Make the thread, seat the players and call them to the checklist, once for each key.

        After a `Refusal` or a crash it can be asked again.
        """
