"""An offer of a game, from when it is made until it is answered."""

from msgspec import Struct

from rules.core.players import Player
from rules.table.new_game import NewGame


class Challenge(Struct, frozen=True):
    key: str
    channel: str
    by: Player
    to: Player | None  # None for anyone
    terms: NewGame
    lapses: float
