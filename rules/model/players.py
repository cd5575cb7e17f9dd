"""The people at a table, and what they have asked of each other."""

from typing import Literal

from rules.base.record import Record
from rules.model.pieces import Side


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
    warned: bool = False  # of a shot left unfired


class Change(Record):
    what: str
    old: str
    new: str


class Motion(Record):
    """Something that a player may do only with others' consent."""

    what: Literal["undo", "end", "referee", "join"]
    by: Player
    terms: tuple[str, ...] = ()  # what agreeing would mean, in words
    to: int = 0  # the entry that an undo goes back to
    side: Side | None = None  # to join
    then: str | None = None  # the request for the game that is to replace this one, as JSON
