"""Events of the table rather than of the battle: asking consent, and undoing."""

from typing import Literal

from rules.base.record import Record
from rules.model.pieces import Side
from rules.model.play import Event
from rules.model.state import Player


class Motion(Record):
    """Something that a player may do only with others' consent."""

    what: Literal["undo", "end", "referee", "join"]
    by: Player
    terms: tuple[str, ...] = ()  # what agreeing would mean, in words
    to: int = 0  # the entry that an undo goes back to
    side: Side | None = None  # to join
    then: str | None = None  # the request for the game that is to replace this one, as JSON


class ConsentAsked(Event, tag="LeaveAsked"):
    aside = True

    motion: Motion
    judges: tuple[tuple[Player, ...], ...]  # one of each group must allow it

    @property
    def topics(self) -> tuple[str, ...]:
        return ({"end": "victory", "join": "seats"}.get(self.motion.what, self.motion.what),)


class ConsentRefused(Event, tag="LeaveRefused"):
    aside = True

    motion: Motion
    by: str


class Undone(Event):
    rules = ("undo",)

    by: str
    allowed_by: str | None
    to: int
    lost: tuple[str, ...]
