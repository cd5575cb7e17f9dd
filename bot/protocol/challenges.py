"""An offer of a game, from when it is made until it is answered."""

from dataclasses import dataclass

from rules import Player
from rules.game.opening import NewGame


@dataclass(frozen=True)
class Challenge:
    key: str
    channel: str
    by: Player
    to: Player | None  # None for anyone
    terms: NewGame
    lapses: float
