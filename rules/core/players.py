"""The people at a table, and what they have asked of each other."""

from typing import Literal

from rules.core.pieces import Side
from rules.record import Record

Level = Literal["easy", "normal", "hard"]
# What the computer may have to choose a fleet against.
Question = Literal[
    "unknown", "line", "great-ship", "swarm", "boarders", "harbour", "defence", "rain"
]


class Player(Record):
    id: str
    name: str


COMPUTER = Player("computer", "Admiral")


class Seat(Record):
    player: Player
    side: Side
    ready: bool = False
    # This turn:
    done: bool = False
    warned: bool = False  # of a shot left unfired, or a fight unfought


class Change(Record):
    what: str
    old: str
    new: str


class Motion(Record):
    """Something that a player may do only with others' consent."""

    what: Literal["undo", "end", "referee", "join", "correct"]
    by: Player
    terms: tuple[str, ...] = ()  # what agreeing would mean, in words
    to: int = 0  # the entry that an undo goes back to
    side: Side | None = None  # to join
    # As JSON: the correction, or the request for the game that is to replace this one.
    then: str | None = None
    leader: Side | None = None  # who would win by ending it
    # What a correction would do:
    subject: str = ""
    changes: tuple[Change, ...] = ()
    action: str = ""  # in words that follow "asks to"


class Request(Record):
    """A motion that waits for an answer."""

    id: int
    motion: Motion
    sides: tuple[Side, ...]  # that have yet to allow it
