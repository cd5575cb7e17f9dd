"""The things on the table: ships, batteries and terrain."""

from functools import cached_property
from typing import ClassVar, Literal, NamedTuple, get_args

from rules.data.fire import FIRE, Fuel
from rules.data.warship import IRONCLADS, MERCHANTMAN, TIMBER_HULLS, WARSHIP, Hull
from rules.record import Record

Side = Literal["Red", "Blue"]
SIDES: tuple[Side, ...] = get_args(Side)
Facing = Literal["port", "starboard", "bow", "stern"]
FACINGS: tuple[Facing, ...] = get_args(Facing)
Spar = Literal["mast", "funnel"]  # the same in the rules, and told apart only in words
Fate = Literal["sunk", "fled", "captured", "destroyed", "safe"]
# A template's and a flame's points are their outlines.
TraceKind = Literal["track", "hit", "miss", "flight", "template", "flame"]
Point = tuple[float, float]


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


def enemy_of(side: Side) -> Side:
    return "Blue" if side == "Red" else "Red"


class Pose(Record):
    """A centre, in inches from the south-west corner, and degrees clockwise from north."""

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


class Gun(Record):
    machine: str
    facing: Facing
    flaming: bool = False  # the upgrade; some machines flame without it
    crew: int = 0  # the unit that serves it
    reloads: int = 0  # how many of its side's reloads it must wait for
    destroyed: bool = False


class Platform(Record):
    """A ship or a shore battery: what carries guns, is shot at, and scores."""

    id: int
    tag: str
    name: str
    kind: str
    side: Side
    guns: tuple[Gun, ...]
    wounds: int
    leadership: int
    owner: str | None = None
    minded: bool = False  # by an ally of the player who left it, until a substitute joins
    pose: Pose | None = None
    fate: Fate | None = None

    wrecked: ClassVar[Fate]  # its fate once it has no wounds

    @property
    def hull(self) -> Hull:
        raise NotImplementedError

    @property
    def rating(self) -> str:
        """Its kind, as a player would say it."""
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
        return (self.fate,) if self.fate else ()


class Battery(Platform):
    pair: int = 0  # the first of the batteries that it was bought with

    wrecked = "destroyed"

    @property
    def hull(self) -> Hull:
        return WARSHIP.battery


class Ship(Platform):
    masts: tuple[int, ...] = ()  # wounds left on each
    sails: bool = True
    burning: bool = False
    aground: bool = False
    # A ship is "broken" until its first flight; once "fleeing" it may try to rally.
    morale: Literal["steady", "broken", "fleeing"] = "steady"
    grapples: tuple[int, ...] = ()  # the ships that it is lashed to, by either's doing
    boarding: int | None = None  # the one that its own squads are on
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
        holds = {
            "crippled": self.crippled,
            "burning": self.burning,
            "drifting": self.dismasted and not self.aground,
            "aground": self.aground,
            "fleeing": self.morale != "steady",
        }
        return super().states or tuple(state for state, held in holds.items() if held)


class Section(Record, dict=True):  # to hold its cached size, which the map asks for often
    """A piece of terrain, or as much of a long one as burns at once."""

    id: int
    piece: str
    number: int  # 0 when the piece is a single section
    kind: str
    category: Fuel
    length: float
    near: tuple[int, ...] = ()
    pose: Pose | None = None
    fire: Literal["unburnt", "burning", "burnt"] = "unburnt"
    worth: int = 0  # what the attacker scores for setting it alight
    this_turn: SectionTurn = SectionTurn()

    @property
    def label(self) -> str:
        return f"{self.piece} {self.number}" if self.number else self.piece

    @property
    def burns(self) -> bool:
        return self.category != "fireproof"

    @cached_property
    def extent(self) -> Extent:
        kind = FIRE.kinds.get(self.kind)
        # Stored games hold hills and walls that burn, laid at the width of any other piece.
        is_other = not kind or (self.burns and kind.category == "fireproof")
        return Extent(self.length, kind.width if kind and not is_other else FIRE.other_width)
