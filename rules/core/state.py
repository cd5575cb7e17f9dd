"""A whole game at one moment."""

from collections.abc import Mapping
from typing import Literal

import msgspec

from rules.core.options import Options
from rules.core.pieces import Battery, Platform, Section, Ship, Side, Trace, enemy_of
from rules.core.players import COMPUTER, Level, Player, Question, Request, Seat
from rules.core.scenario import Convoy, Scenario
from rules.core.units import Unit
from rules.data.core import CORE, Machine, Missile
from rules.data.warship import Direction
from rules.record import Record

# A free game is one that nobody opened with `/game new`. It may hold ships and troops alike.
GameKind = Literal["free", "land", "sea"]
Hint = Literal["neighbours", "deploying"]


class Result(Record):
    winner: Side | None
    how: Literal["rounds", "wiped out", "conceded", "agreed", "ended"]


class Luck(Record):
    """What a side's dice have given, beside what they would on average."""

    wounds: int = 0
    wounds_due: float = 0
    tests: int = 0
    passed: int = 0
    passes_due: float = 0

    def __add__(self, more: "Luck") -> "Luck":
        return Luck(
            self.wounds + more.wounds,
            round(self.wounds_due + more.wounds_due, 3),
            self.tests + more.tests,
            self.passed + more.passed,
            round(self.passes_due + more.passes_due, 3),
        )


class Weather(Record):
    condition: str
    # Where it was rolled, if it was:
    table: str | None = None
    season: str | None = None
    settled: bool = False  # by flurries, for the rest of the battle


class LeagueGame(Record):
    """Marks a game that counts in a league."""

    ground: tuple[int, ...] = ()  # the sections that its scenario laid


class State(Record):
    """`State()` is an open table with nothing on it. Pieces are keyed by id, oldest first."""

    kind: GameKind = "free"
    turn: int = 0  # player turns begun; 0 is set-up
    first: Side = "Red"
    scenario: Scenario | None = None
    points: int | None = None  # the most that a fleet may cost
    rounds: int | None = None
    mapped: bool = False  # whether the bot's map measures, or else the players do
    seats: tuple[Seat, ...] = ()  # with none, it is an open table
    referee: Player | None = None
    former: tuple[str, ...] = ()  # the ids of those who have left a seat
    chaired: tuple[str, ...] = ()  # the ids of all who have refereed
    result: Result | None = None
    luck: dict[Side, Luck] = msgspec.field(default_factory=dict)
    options: Options = msgspec.field(default_factory=Options)
    weather: Weather | None = None
    wind: Direction | None = None
    current: Direction | None = None
    ships: dict[int, Ship] = msgspec.field(default_factory=dict)
    units: dict[int, Unit] = msgspec.field(default_factory=dict)
    sections: dict[int, Section] = msgspec.field(default_factory=dict)
    own_machines: dict[str, Machine] = msgspec.field(default_factory=dict)
    last_id: int = 0
    traces: tuple[Trace, ...] = ()
    tested_names: tuple[str, ...] = ()  # of sections tested this turn, then renamed or removed
    lightning_rolled: bool = False  # this turn
    batteries: dict[int, Battery] = msgspec.field(default_factory=dict)
    requests: tuple[Request, ...] = ()
    ousted: tuple[Player, ...] = ()  # by a rival, from a side that has been empty since
    hinted: tuple[Hint, ...] = ()  # each is given once a game
    own_missiles: dict[str, Missile] = msgspec.field(default_factory=dict)
    land_machines: dict[str, Machine] = msgspec.field(default_factory=dict)  # no ship may buy one
    theme: str | None = None  # of a battlefield that the bot laid
    level: Level = "normal"  # at which the computer plays
    fitted_for: Question | None = None  # what it chose its fleet against
    league: LeagueGame | None = None
    reserved_for: tuple[str, ...] = ()  # the ids of the players of a challenge or league game

    @property
    def round(self) -> int:
        return (self.turn + 1) // 2

    @property
    def active(self) -> Side:
        return self.first if self.turn % 2 or not self.turn else enemy_of(self.first)

    @property
    def is_open(self) -> bool:
        """Whether anyone may do anything. Unseating one's rival does not make it so."""
        return not (self.seats or self.ousted)

    @property
    def defender(self) -> Side | None:
        return self.scenario.defender if self.scenario else None

    @property
    def convoy(self) -> Convoy | None:
        return self.scenario.convoy if self.scenario else None

    @property
    def has_covered_guns(self) -> bool:
        return self.options.covered_gun_decks == "on"

    @property
    def can_be_drawn(self) -> bool:
        return self.mapped or any(section.pose for section in self.sections.values())

    @property
    def machines(self) -> Mapping[str, Machine]:
        return CORE.machines | self.own_machines if self.own_machines else CORE.machines

    @property
    def weapons(self) -> dict[str, Missile | Machine]:
        return {**CORE.missiles, **self.own_missiles, **self.land_machines, **self.machines}

    @property
    def has_land_map(self) -> bool:
        """Return whether this is a land game on the bot's map."""
        return self.mapped and self.kind == "land"

    def seat_of(self, player: Player) -> Seat | None:
        return next((seat for seat in self.seats if seat.player.id == player.id), None)

    def players(self, side: Side | None = None) -> list[Player]:
        return [seat.player for seat in self.seats if side in (None, seat.side)]

    def awaited(self) -> list[Player]:
        """Those whose turn it is, and who have not finished it."""
        playing = self.turn and not self.result
        return [s.player for s in self.seats if playing and s.side == self.active and not s.done]

    def people(self, side: Side | None = None) -> tuple[Player, ...]:
        return tuple(player for player in self.players(side) if player != COMPUTER)

    def judges(self, side: Side) -> tuple[Player, ...]:
        """Who speaks for a side. An empty seat is no consent for the rival who emptied it."""
        return self.people(side) or self.ousted

    def waits_on(self) -> list[Player]:
        """Whoever must answer a request, and whoever's turn it is unless they have made one."""
        judges = [each for r in self.requests for side in r.sides for each in self.judges(side)]
        asking = {request.motion.by.id for request in self.requests}
        playing = (each for each in self.awaited() if each.id not in asking)
        return list(dict.fromkeys((*judges, *playing)))

    @property
    def platforms(self) -> Mapping[int, Platform]:
        """Ships and batteries together, oldest first."""
        if not self.batteries:
            return self.ships
        both: dict[int, Platform] = {**self.ships, **self.batteries}
        return dict(sorted(both.items()))

    def in_play(self, side: Side | None = None) -> list[Platform]:
        return [p for p in self.platforms.values() if not p.fate and side in (None, p.side)]

    def afloat(self, side: Side | None = None) -> list[Ship]:
        """The ships in play, without the batteries."""
        return [s for s in self.ships.values() if not s.fate and side in (None, s.side)]
