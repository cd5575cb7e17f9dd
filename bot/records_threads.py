"""Asking for a game in a thread of its own."""

from typing import NamedTuple, Protocol

from msgspec import Struct

from rules.core.players import Player
from rules.table.new_game import NewGame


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
