"""The things on the table: ships, units and terrain."""

from typing import Literal, NamedTuple, get_args

from rules.base.record import Record
from rules.model.fire import FIRE, Category
from rules.model.warship import WARSHIP, Hull

Side = Literal["Red", "Blue"]
SIDES: tuple[Side, ...] = get_args(Side)
Facing = Literal["port", "starboard", "bow", "stern"]
FACINGS: tuple[Facing, ...] = get_args(Facing)
Position = Literal["ground", "high-ground", "flying-high"]
Fate = Literal["sunk", "fled", "captured", "destroyed"]
TraceKind = Literal["track", "hit", "miss"]
Point = tuple[float, float]

BATTERY = "battery"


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
    """A ship's track or a shot, kept for the map until the next turn is over."""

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


class Ship(Record):
    """A ship, or a shore battery: both carry guns, are shot at, and score."""

    id: int
    tag: str
    name: str
    kind: str
    side: Side
    guns: tuple[Gun, ...]
    wounds: int
    masts: tuple[int, ...]  # wounds left on each
    leadership: int
    owner: str | None = None
    minded: bool = False  # by an ally of the player who left it, until a substitute joins
    sails: bool = True
    pose: Pose | None = None
    burning: bool = False
    aground: bool = False
    # A ship is "broken" until its first flight; once "fleeing" it may try to rally.
    morale: Literal["steady", "broken", "fleeing"] = "steady"
    fate: Fate | None = None
    pair: int | None = None  # the first of the batteries that it was bought with
    grapples: tuple[int, ...] = ()  # the ships that it is lashed to, by either's doing
    boarding: int | None = None  # the one that its own squads are on
    tested: bool = False  # against catching fire, this turn
    # Since its side's turn began:
    moved: bool = False
    fired: bool = False
    has_boarded: bool = False
    silenced: Literal["ran", "rallied", "hurried"] | None = None
    # This turn, on a map that the players keep: a move whose end they may still report.
    carried: Literal["drift", "run"] | None = None

    @property
    def is_battery(self) -> bool:
        return self.kind == BATTERY

    @property
    def hull(self) -> Hull:
        return WARSHIP.battery if self.is_battery else WARSHIP.hulls[self.kind]

    @property
    def label(self) -> str:
        return f"{self.tag} {self.name}"

    @property
    def extent(self) -> Extent:
        return Extent(self.hull.length, self.hull.beam)

    @property
    def crippled(self) -> bool:
        return not self.is_battery and 0 < self.wounds <= self.hull.crippled_at

    @property
    def masts_standing(self) -> int:
        return sum(wounds > 0 for wounds in self.masts)

    @property
    def dismasted(self) -> bool:
        return bool(self.masts) and not any(self.masts)

    @property
    def states(self) -> tuple[str, ...]:
        if self.fate:
            return (self.fate,)
        holds = {
            "crippled": self.crippled,
            "burning": self.burning,
            "drifting": self.dismasted and not self.aground,
            "aground": self.aground,
            "fleeing": self.morale != "steady",
        }
        return tuple(state for state, held in holds.items() if held)


class Profile(Record, array_like=True):
    move: int
    weapon_skill: int
    ballistic_skill: int
    strength: int
    toughness: int
    wounds: int
    initiative: int
    attacks: int
    leadership: int

    @classmethod
    def of(cls, numbers: str) -> "Profile":
        return cls(*map(int, numbers.split()))


class Unit(Record):
    """A regiment, a character, a squad aboard a ship, or a gun's crew."""

    id: int
    name: str
    side: Side
    models: int
    profile: Profile
    traits: tuple[str, ...] = ()
    armour: int | None = None
    magic_armour: int | None = None
    ward: int | None = None
    weapon: str | None = None
    mount_toughness: int | None = None
    size: int = 1  # Unit Strength of one model
    points: int = 0  # what the whole squad cost
    wounded: int = 0  # wounds on the model that falls next
    fleeing: bool = False
    position: Position = "ground"
    inside: int | None = None  # a section
    beside: tuple[int, ...] = ()  # sections
    joined: int | None = None  # the unit that this character is with
    home: int | None = None  # its ship
    aboard: int | None = None  # its ship, or the one that it has boarded
    gun_crew: bool = False
    # This turn:
    may_charge: bool | None = None
    charged_short: bool = False
    may_shoot: bool | None = None
    tried_rally: bool = False
    has_shot: bool = False
    has_fought: bool = False
    scorched: int = 0  # surviving models that have taken a fire's hits

    @property
    def listed(self) -> bool:
        """False for troops that a player has only described, by bare numbers."""
        return self.id > 0

    @property
    def wounds_left(self) -> str:
        """The wounds left on the model that falls next, like 4/6."""
        return f"{self.profile.wounds - self.wounded}/{self.profile.wounds}"

    @property
    def best_armour(self) -> int | None:
        return min(filter(None, (self.armour, self.magic_armour)), default=None)


class Section(Record):
    """A piece of terrain, or as much of a long one as burns at once."""

    id: int
    piece: str
    number: int  # 0 when the piece is a single section
    kind: str
    category: Category
    length: float
    near: tuple[int, ...] = ()
    pose: Pose | None = None
    fire: Literal["unburnt", "burning", "burnt"] = "unburnt"
    tested: bool = False  # this turn
    worth: int = 0  # what the attacker scores for setting it alight

    @property
    def label(self) -> str:
        return f"{self.piece} {self.number}" if self.number else self.piece

    @property
    def extent(self) -> Extent:
        kind = FIRE.kinds.get(self.kind)
        return Extent(self.length, kind.width if kind else FIRE.other_width)


Piece = Ship | Unit | Section
