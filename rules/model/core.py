"""The parts of core Warhammer that the house rules lean on, as data."""

from typing import Literal

from rules.base.record import Record
from rules.data import load

Method = Literal["ball", "lob", "bolt", "volley", "jet"]
Damage = Literal["1", "D3", "D6"]
Cover = Literal["soft", "hard"]


class Missile(Record):
    range: float
    strength: int
    kind: Literal["ordinary", "crossbow", "thrown"] = "ordinary"
    shots: int = 1
    to_hit: int = 0
    piercing: int = 0
    spellings: tuple[str, ...] = ()


class Machine(Record):
    method: Method
    range: float
    strength: int
    wounds: Damage
    points: int
    min_range: float = 0
    gunpowder: bool = False
    flaming: bool = False


class Shooting(Record):
    base: int
    large_target: int
    long_range: int
    moved: int
    skirmishers: int
    cover: dict[Cover, int]
    after_a_six: tuple[int, ...]


class Melee(Record):
    better: int
    even: int
    outclassed: int
    most_bonus: int


class MisfireChart(Record):
    destroyed: int
    jammed: int


class Gunnery(Record):
    flaming_points: int
    crew: int
    crew_profile: str
    guess_short: float
    jet_guess: float
    jet_flame: float


class Core(Record):
    to_wound: tuple[int, ...]
    to_wound_from: int
    armour_ignores_strength: int
    flammable_wounds: int
    charge_moves: int
    panic_share: float
    highest_characteristic: int
    profile: str
    shooting: Shooting
    melee: Melee
    misfire: MisfireChart
    gunnery: Gunnery
    traits: dict[str, tuple[str, ...]]
    missiles: dict[str, Missile]
    machines: dict[str, Machine]


CORE = load("core", Core)
