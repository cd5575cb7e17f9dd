"""Ships, shore batteries and terrain, and the types that all pieces share.

Units are in units.py. Whatever lasts one turn is kept in one record on its piece, such as
`ShipTurn`. That record is reset whole, so no flag can be forgotten.
"""

from functools import cached_property
from typing import ClassVar, Literal, NamedTuple, get_args

from rules.data.fire import FIRE, Fuel
from rules.data.sea import IRONCLADS, MERCHANTMAN, TIMBER_HULLS, WARSHIP, Hull
from rules.record import Record

Side = Literal["Red", "Blue"]
SIDES: tuple[Side, ...] = get_args(Side)
Facing = Literal["port", "starboard", "bow", "stern"]
FACINGS: tuple[Facing, ...] = get_args(Facing)
Spar = Literal["mast", "funnel"]  # the rules treat both alike, and only the wording differs
Fate = Literal["sunk", "fled", "captured", "destroyed", "safe"]
# The points of a "template" or a "flame" are its outline. The others are lines.
TraceKind = Literal["track", "hit", "miss", "flight", "template", "flame", "spell"]
Point = tuple[float, float]
# The phases that panic and regeneration go by. Charges and moves are both in the movement phase.
RulesPhase = Literal["movement", "magic", "shooting", "close combat"]


class UnitTurn(Record):
    """A record of what a unit has done and suffered in the current turn."""

    may_charge: bool | None = None  # the result of its weather test to charge, once taken
    charged_short: bool = False
    may_shoot: bool | None = None  # the result of its weather test to shoot, once taken
    tried_rally: bool = False
    may_move_after_rally: bool = False
    has_shot: bool = False
    has_fought: bool = False
    scorched: int = 0  # surviving models that have taken a fire's hits
    rolled_move: int | None = None  # its random Movement, once rolled
    lost: int = 0  # models lost in this phase, outside close combat
    tested_panic: bool = False  # in this phase
    charged: Literal["declared", "arrived", "failed"] | None = None
    character_charged: bool = False  # a character has charged out of it
    reacted: bool = False  # it has reacted to a charge by shooting
    afraid: bool = False  # it failed a fear test when charged, and stood
    squabbling: bool = False  # animosity or bickering keeps it from moving and shooting
    is_out_of_hand: bool = False  # it failed its roll for being unruly
    is_disordered: bool = False  # friends have charged through it, and it cannot move
    burnt: bool = False  # it has taken a flaming wound in this phase, and so cannot regenerate
    refused_challenge: bool = False  # the character is at the rear until the fights are over
    used_rules: tuple[str, ...] = ()  # those that work only once a turn
    charge_number: int = 0  # how many units had charged when it did, itself included
    declared_on: bool = False  # a player has declared hits on it
    march_blocker: str | None = None  # an enemy too near for it to march, as its turn started
    slowest_move: int | None = None  # the Movement of a character with it who is slower than it is
    # How it moved on the map, once it has had its move.
    pace: Literal["held", "moved", "marched", "reformed"] | None = None
    phase: RulesPhase = "movement"  # the one that `lost`, `tested_panic` and `burnt` are for
    extra_charge: int | None = None  # the inches that a rule adds to its charge, once rolled
    magic_move: int | None = None  # the inches of the one charge that a spell lets it make
    rerolls: tuple[str, int] | None = None  # a wizard's spell, with the dice that it may re-roll
    lent_move: int = 0  # what its friends' rules added to its Movement as the turn started

    @property
    def has_moved(self) -> bool:
        return self.pace in ("moved", "marched", "reformed")


class SectionTurn(Record):
    """A record of what has happened to a section of terrain in the current turn."""

    tested: bool = False  # it has rolled to catch fire


class ShipTurn(Record):
    """A record of what has happened to a ship in the current turn."""

    tested: bool = False  # it has rolled to catch fire
    # If the players keep the map, this is a forced move whose outcome they may still report.
    carried: Literal["drift", "run"] | None = None


class Spent(Record):
    """The actions that a ship has used. They stay used until its own side's next turn."""

    moved: bool = False
    fired: bool = False
    has_boarded: bool = False
    silenced: Literal["ran", "rallied", "hurried"] | None = None  # why it may not fire


def enemy_of(side: Side) -> Side:
    return "Blue" if side == "Red" else "Red"


class Pose(Record):
    """A position in inches from the south-west corner, and a heading clockwise from north."""

    x: float
    y: float
    heading: float

    @property
    def centre(self) -> Point:
        return self.x, self.y


class Extent(NamedTuple):
    """A footprint's size in inches: from front to back, and from side to side."""

    length: float
    width: float


class Trace(Record):
    """A move or a shot, kept for the map until the next turn is over."""

    kind: TraceKind
    side: Side
    turn: int
    points: tuple[Point, ...]


class History(Record):
    """What a ship or a unit has done in this battle, and in any earlier ones of its campaign."""

    battles: int = 0  # before this one
    destroyed: tuple[tuple[int, str], ...] = ()  # each enemy's id and name, with those it captured
    is_veteran: bool = False
    is_prize: bool = False  # it was captured from the enemy
    # These are as a survivor came to this battle.
    points: float = 0
    models: int = 0  # a unit's, with any handlers
    wounds: int | None = None  # a ship's


class Gun(Record):
    """A war machine that is mounted on a ship or a battery."""

    machine: str
    facing: Facing
    flaming: bool = False  # it has the upgrade; some machines are flaming without it
    crew: int = 0  # the id of the unit that serves it
    reloads: int = 0  # how many of its side's reloads it must wait for
    destroyed: bool = False


class Platform(Record):
    """A ship or a shore battery. Both carry guns, can be shot at, and are worth points."""

    id: int
    tag: str  # its short name on the map, like R1
    name: str
    kind: str
    side: Side
    guns: tuple[Gun, ...]
    wounds: int
    leadership: int
    owner: str | None = None  # a player's id
    awaits_substitute: bool = (
        False  # its player left, and an ally commands it until a substitute joins
    )
    pose: Pose | None = None
    fate: Fate | None = None  # how it left play, or None while it is in play
    history: History = History()

    wrecked: ClassVar[Fate]  # its fate once it has no wounds

    @property
    def hull(self) -> Hull:
        raise NotImplementedError

    @property
    def rating(self) -> str:
        """Return its kind as a player would say it, like "ironclad frigate"."""
        return self.kind

    @property
    def is_merchantman(self) -> bool:
        return self.kind == MERCHANTMAN

    @property
    def has_left(self) -> bool:
        return self.fate in ("fled", "safe")

    @property
    def label(self) -> str:
        return f"{self.tag} {self.name}"

    @property
    def spar(self) -> Spar:
        return "mast"

    @property
    def extent(self) -> Extent:
        hull = self.hull
        return Extent(hull.length, hull.beam)

    @property
    def states(self) -> tuple[str, ...]:
        """Return the words that describe its condition, like "burning" or "sunk"."""
        return (self.fate,) if self.fate else ()


class Battery(Platform):
    """A gun emplacement on the shore."""

    pair: int = 0  # the id of the first of the batteries that it was bought with

    wrecked = "destroyed"

    @property
    def hull(self) -> Hull:
        return WARSHIP.battery


class Ship(Platform):
    masts: tuple[int, ...] = ()  # wounds left on each
    sails: bool = True  # False for a ship with funnels in place of masts
    burning: bool = False
    aground: bool = False
    # A ship is "broken" until its first flight; once "fleeing" it may try to rally.
    morale: Literal["steady", "broken", "fleeing"] = "steady"
    grapples: tuple[int, ...] = ()  # the ids of the ships lashed to it, whichever ship grappled
    boarding: int | None = None  # the id of the ship that its own squads have boarded
    this_turn: ShipTurn = ShipTurn()
    spent: Spent = Spent()
    ironclad: bool = False

    wrecked = "sunk"

    @property
    def hull(self) -> Hull:
        return (IRONCLADS if self.ironclad else TIMBER_HULLS)[self.kind]

    @property
    def rating(self) -> str:
        return f"ironclad {self.kind}" if self.ironclad else self.kind

    @property
    def crippled(self) -> bool:
        return 0 < self.wounds <= self.hull.crippled_at

    @property
    def spar(self) -> Spar:
        return "mast" if self.sails else "funnel"

    @property
    def masts_standing(self) -> int:
        return sum(wounds > 0 for wounds in self.masts)

    @property
    def dismasted(self) -> bool:
        return not any(self.masts)

    @property
    def can_steer(self) -> bool:
        return not (self.dismasted or self.aground)

    @property
    def states(self) -> tuple[str, ...]:
        conditions = {
            "crippled": self.crippled,
            "burning": self.burning,
            "drifting": self.dismasted and not self.aground,
            "aground": self.aground,
            "fleeing": self.morale != "steady",
        }
        return super().states or tuple(state for state, applies in conditions.items() if applies)


class Section(Record, dict=True):  # `dict=True` lets `cached_property` work
    """A piece of terrain, or one part of a long piece. Each section burns separately."""

    id: int
    piece: str  # the name of the whole piece
    number: int  # 0 when the piece is a single section
    kind: str
    category: Fuel
    length: float
    near: tuple[int, ...] = ()  # the ids of the sections that a fire can spread to from here
    pose: Pose | None = None
    fire: Literal["unburnt", "burning", "burnt"] = "unburnt"
    worth: int = 0  # what the attacker scores for setting it alight
    this_turn: SectionTurn = SectionTurn()

    @property
    def label(self) -> str:
        return f"{self.piece} {self.number}" if self.number else self.piece

    @property
    def can_burn(self) -> bool:
        """Return whether it can ever burn. `fire` says whether it is burning now."""
        return self.category != "fireproof"

    @cached_property
    def extent(self) -> Extent:
        kind = FIRE.kinds.get(self.kind)
        # Stored games hold hills and walls that burn, laid at the width of an unknown kind.
        if kind is None or (self.can_burn and kind.category == "fireproof"):
            return Extent(self.length, FIRE.other_width)
        return Extent(self.length, kind.width)
