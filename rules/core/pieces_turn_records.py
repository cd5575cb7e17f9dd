"""What a piece has done or suffered lately. Each record is reset whole, as a turn starts."""

from typing import Literal

from rules.record import Record


class UnitTurn(Record):
    may_charge: bool | None = None  # the result of its test against the weather, once taken
    charged_short: bool = False
    may_shoot: bool | None = None  # likewise
    tried_rally: bool = False
    has_shot: bool = False
    has_fought: bool = False
    scorched: int = 0  # surviving models that have taken a fire's hits
    rolled_move: int | None = None  # its random Movement, once rolled
    lost: int = 0  # models, other than in a fight
    tested_panic: bool = False
    charged: Literal["arrived", "failed"] | None = None
    reacted: bool = False  # to a charge, by shooting
    declared_on: bool = False  # a player has declared hits on it
    pace: Literal["held", "moved", "marched"] | None = None  # on the map, once it has had its move

    @property
    def has_moved(self) -> bool:
        return self.pace in ("moved", "marched")


class SectionTurn(Record):
    tested: bool = False  # against catching fire


class ShipTurn(Record):
    tested: bool = False  # against catching fire
    # On a map that the players keep: a move whose end they may still report.
    carried: Literal["drift", "run"] | None = None


class Spent(Record):
    """What a ship has used up. It lasts through the enemy's turn, until its own side's next."""

    moved: bool = False
    fired: bool = False
    has_boarded: bool = False
    silenced: Literal["ran", "rallied", "hurried"] | None = None
