"""The state of a whole game at one moment."""

from collections.abc import Mapping
from typing import Literal

import msgspec

from rules.core.campaign import Campaign
from rules.core.decisions import Decision
from rules.core.magic import Cast, MagicPhase, SpellInPlay, SpellRoll
from rules.core.options import Options
from rules.core.pieces import Battery, Platform, Section, Ship, Side, Trace, enemy_of
from rules.core.players import (
    COMPUTER,
    DecisionKind,
    FleetMatchup,
    Level,
    Phase,
    Player,
    Request,
    Seat,
)
from rules.core.review import ReviewRecord
from rules.core.scenario import Convoy, Scenario
from rules.core.secrets import Secrets
from rules.core.units import Unit
from rules.data.core import CORE, Machine, Missile
from rules.data.sea import Direction
from rules.data.special_rules import SpecialRule
from rules.data.victory import WinSize
from rules.data.weather import NO_OWN_WEATHER, Condition, WeatherCharts
from rules.record import Record

# A free game is one that nobody opened with `/game new`. It may hold ships and troops alike.
GameKind = Literal["free", "land", "sea"]
Hint = Literal["neighbours", "deploying", "fresh enemy"]

Ending = Literal["rounds", "wiped out", "conceded", "agreed", "ended"]


class Result(Record):
    """The outcome of a finished game. `winner` is None if neither side won."""

    winner: Side | None
    how: Ending
    size: WinSize | None = None  # of a land battle's win, if the score decided it


class Luck(Record):
    """A side's wounds dealt and tests passed, beside the averages that were due from its dice."""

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
    """The current weather of a game."""

    condition: str
    # These two are set only if the weather was rolled.
    table: str | None = None
    season: str | None = None
    settled: bool = False  # flurries have turned into weather that lasts for the rest of the battle
    own: Condition | None = None  # a copy of its effects, if the game defines this condition


class LeagueGame(Record):
    """The extra state of a game that counts in a league."""

    ground: tuple[int, ...] = ()  # the ids of the sections that its scenario laid


class State(Record):
    """A whole game. `State()` is an open table with nothing on it.

    Pieces are keyed by id, oldest first.
    """

    kind: GameKind = "free"
    turn: int = 0  # player turns begun; 0 is set-up
    first: Side = "Red"  # the side that has the first turn of each round
    scenario: Scenario | None = None
    points: int | None = None  # the most that a fleet may cost
    rounds: int | None = None
    mapped: bool = False  # True if the bot's map measures distances, False if the players do
    seats: tuple[Seat, ...] = ()  # with none, it is an open table
    referee: Player | None = None
    past_players: tuple[str, ...] = ()  # the ids of those who have left a seat
    past_referees: tuple[str, ...] = ()  # the ids of all who have refereed
    result: Result | None = None
    luck: dict[Side, Luck] = msgspec.field(default_factory=dict)
    options: Options = msgspec.field(default_factory=Options)
    weather: Weather | None = None
    wind: Direction | None = None
    current: Direction | None = None
    ships: dict[int, Ship] = msgspec.field(default_factory=dict)
    units: dict[int, Unit] = msgspec.field(default_factory=dict)
    sections: dict[int, Section] = msgspec.field(default_factory=dict)
    # Guns that the players defined.
    own_machines: dict[str, Machine] = msgspec.field(default_factory=dict)
    last_id: int = 0
    traces: tuple[Trace, ...] = ()
    # Sections that rolled to catch fire this turn, then were renamed or removed.
    tested_names: tuple[str, ...] = ()
    lightning_rolled: bool = False  # this turn
    batteries: dict[int, Battery] = msgspec.field(default_factory=dict)
    requests: tuple[Request, ...] = ()
    unseated_players: tuple[
        Player, ...
    ] = ()  # players whom a rival unseated, while their side stays empty
    hinted: tuple[Hint, ...] = ()  # the hints already given; each is given once a game
    # Missile weapons that the players defined.
    own_missiles: dict[str, Missile] = msgspec.field(default_factory=dict)
    # War machines that the players defined, which no ship may buy.
    land_machines: dict[str, Machine] = msgspec.field(default_factory=dict)
    theme: str | None = None  # the theme of the random battlefield, if the bot laid one
    level: Level = "normal"  # the computer's level
    fitted_for: FleetMatchup | None = None  # what the computer chose its fleet against
    computer_may_reinforce: bool = False  # its fleet is a campaign's survivors, with nothing bought
    league: LeagueGame | None = None
    reserved_for: tuple[str, ...] = ()  # the ids of the players of a challenge or league game
    open_table_phase: Phase = "charges"  # this turn, for anyone who plays without a seat
    # In set-up, the sides that chose not to pray. After that, those that did not pray.
    not_praying: tuple[Side, ...] = ()
    # Special rules that the players defined. A unit holds a copy of each one that it has.
    own_rules: dict[str, SpecialRule] = msgspec.field(default_factory=dict)
    review: ReviewRecord = ReviewRecord()
    magic: MagicPhase | None = None  # once this turn's has begun
    spell_rolls: tuple[SpellRoll, ...] = ()
    spells_in_play: tuple[SpellInPlay, ...] = ()
    decision: Decision | None = None  # what the turn waits for the other side to decide
    # What only one side may see. Everything else in a stored state is public.
    secrets: dict[Side, Secrets] = msgspec.field(default_factory=dict)
    # Club prices of guns that have changed since this game's fleets were bought.
    kept_gun_points: dict[str, int] = msgspec.field(default_factory=dict)
    lists_shown: bool = False  # the sealed lists have been locked and opened
    past_sides: tuple[tuple[str, Side], ...] = ()  # players' ids, with sides that they have left
    own_weather: WeatherCharts = NO_OWN_WEATHER  # what its scenario and saved rules add
    campaign: Campaign | None = None

    @property
    def round(self) -> int:
        return (self.turn + 1) // 2

    @property
    def active(self) -> Side:
        """Return the side whose turn it is. During set-up, that is the side that will go first."""
        return self.first if self.turn % 2 or not self.turn else enemy_of(self.first)

    @property
    def is_open(self) -> bool:
        """Return whether anyone may do anything. Unseating a rival does not open the table."""
        return not (self.seats or self.unseated_players)

    @property
    def has_rivals(self) -> bool:
        """Return whether people play each other, or a seated one waits for an opponent."""
        return not self.is_open and COMPUTER not in self.players()

    @property
    def defender(self) -> Side | None:
        return self.scenario.defender if self.scenario else None

    @property
    def convoy(self) -> Convoy | None:
        return self.scenario.convoy if self.scenario else None

    @property
    def has_survivors(self) -> bool:
        """Return whether a campaign has brought forces here, which may only be reinforced."""
        return bool(self.campaign and self.campaign.has_survivors)

    @property
    def has_covered_guns(self) -> bool:
        return self.options.covered_gun_decks == "on"

    @property
    def can_be_drawn(self) -> bool:
        """Return whether there is anything to show on a map."""
        return self.mapped or any(section.pose for section in self.sections.values())

    @property
    def machines(self) -> Mapping[str, Machine]:
        """Return the war machines that a ship may carry, by name."""
        return CORE.machines | self.own_machines

    @property
    def weapons(self) -> dict[str, Missile | Machine]:
        """Return every missile weapon and war machine in this game, by name."""
        own: dict[str, Missile | Machine] = {**self.own_missiles, **self.land_machines}
        return {**CORE.missiles, **CORE.land_machines, **own, **self.machines}

    @property
    def has_land_map(self) -> bool:
        """Return whether this is a land game on the bot's map."""
        return self.mapped and self.kind == "land"

    def has_secrets(self, side: Side) -> bool:
        """Return whether a side keeps anything secret, as it does while anyone plays it."""
        return not self.result and any(seat.side == side for seat in self.seats)

    def hides_places(self, side: Side) -> bool:
        """Return whether a side's deployment is secret."""
        return self.mapped and not self.turn and self.has_secrets(side)

    def hides_list(self, side: Side) -> bool:
        """Return whether a side's whole force is secret."""
        return self.lists_are_sealed and self.has_secrets(side)

    @property
    def lists_are_sealed(self) -> bool:
        """Return whether the players are still choosing their forces in secret."""
        is_sealed = self.options.sealed_lists == "on" and not self.lists_shown
        return is_sealed and not (self.turn or self.result)

    @property
    def forces_are_fixed(self) -> bool:
        """Return whether sealed lists have been shown, and the battle has yet to start."""
        return self.lists_shown and not (self.turn or self.result or self.is_open)

    def seat_of(self, player: Player) -> Seat | None:
        return next((seat for seat in self.seats if seat.player.id == player.id), None)

    def players(self, side: Side | None = None) -> list[Player]:
        """Return the seated players of one side or of both, including the computer."""
        return [seat.player for seat in self.seats if side in (None, seat.side)]

    def owners(self, side: Side) -> list[str | None]:
        """Return the ids of those who may own a side's pieces, or only None if it has no player."""
        ids: list[str | None] = [player.id for player in self.players(side)]
        return ids or [None]

    def players_to_move(self) -> list[Player]:
        """Return the players whose turn it is and who have not finished it."""
        if not self.turn or self.result:
            return []
        return [seat.player for seat in self.seats if seat.side == self.active and not seat.done]

    def people(self, side: Side | None = None) -> tuple[Player, ...]:
        """Return the seated players of one side or of both, without the computer."""
        return tuple(player for player in self.players(side) if player != COMPUTER)

    def consenting_players(self, side: Side) -> tuple[Player, ...]:
        """Return the players who may consent for this side.

        A player who was unseated by the opponent still counts. Otherwise the opponent could avoid
        needing consent by emptying the seat.
        """
        return self.people(side) or self.unseated_players

    @property
    def waiting_cast(self) -> Cast | None:
        """Return the spell that waits for its enemy to answer it, if one does."""
        return self.decision.cast if self.decision else None

    def is_asked_about(self, side: Side, kind: DecisionKind) -> bool:
        """Return whether any of a side's players has chosen to be asked this kind of decision."""
        return any(kind in seat.asks_about for seat in self.seats if seat.side == side)

    def players_who_must_act(self) -> list[Player]:
        """Return the players who must answer a request, make a decision or take their turn.

        A player who is waiting for an answer is not counted as holding up the turn.
        """
        sides = [side for request in self.requests for side in request.sides]
        must_answer = [player for side in sides for player in self.consenting_players(side)]
        asking = {request.motion.by.id for request in self.requests}
        awaited = self.people(self.decision.side) if self.decision else self.players_to_move()
        must_play = [player for player in awaited if player.id not in asking]
        return list(dict.fromkeys(must_answer + must_play))

    @property
    def platforms(self) -> Mapping[int, Platform]:
        """Return the ships and batteries together, by id and oldest first."""
        if not self.batteries:
            return self.ships
        both: dict[int, Platform] = {**self.ships, **self.batteries}
        return dict(sorted(both.items()))

    def pieces_of(self, side: Side) -> list[Unit | Platform]:
        """Return a side's units, ships and batteries."""
        pieces: list[Unit | Platform] = [*self.units.values(), *self.platforms.values()]
        return [piece for piece in pieces if piece.side == side]

    def in_play(self, side: Side | None = None) -> list[Platform]:
        """Return the ships and batteries that are still in play, of one side or of both."""
        return [
            platform
            for platform in self.platforms.values()
            if not platform.fate and side in (None, platform.side)
        ]

    def afloat(self, side: Side | None = None) -> list[Ship]:
        """Return the ships that are still in play, of one side or of both."""
        return [ship for ship in self.ships.values() if not ship.fate and side in (None, ship.side)]
