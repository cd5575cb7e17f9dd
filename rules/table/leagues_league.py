"""A league: its players, its fixtures, and the schema of `league.toml`."""

from typing import Literal

from rules.core.pieces import Side
from rules.core.players import Player
from rules.data import load
from rules.record import Record

Outcome = Literal[Side, "draw", "void"]
Decided = Literal["played", "awarded", "forfeit", "abandoned"]


class LeagueRules(Record):
    win: int
    draw: int
    stalled_days: int


LEAGUE = load("league", LeagueRules)


class Entrant(Record):
    number: int
    player: Player
    dropped: bool = False


class Fixture(Record):
    """One game of a league. The sides are entrants' numbers."""

    number: int
    round: int
    red: int
    blue: int
    outcome: Outcome | None = None
    how: Decided | None = None
    channel: str | None = None  # where it is played, until that is erased
    game: int | None = None  # its id, once it has been opened

    def side_of(self, entrant: Entrant) -> Side | None:
        return (
            "Red" if entrant.number == self.red else "Blue" if entrant.number == self.blue else None
        )
