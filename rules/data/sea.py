"""Loads sea.toml: the numbers for the naval rules."""

from typing import Literal

from rules.data import load
from rules.record import Record, replace

Direction = Literal["north", "east", "south", "west"]
BEARINGS: dict[Direction, float] = {"north": 0, "east": 90, "south": 180, "west": 270}


class Hull(Record):
    """The profile, size and price of one kind of ship."""

    capacity: int
    toughness: int
    speed: int
    wounds: int
    guns: int
    masts: int
    points: int
    length: float
    beam: float
    spellings: tuple[str, ...] = ()

    @property
    def crippled_at(self) -> int:
        """Return the number of wounds left at which the ship becomes crippled."""
        return self.wounds // WARSHIP.crippled_share


class Plating(Record):
    """The figures that change when a hull is bought as an ironclad."""

    toughness: int
    speed: int
    points: int


class Warship(Record):
    min_points: int
    max_points: int
    flow: tuple[Direction, ...]
    wind_speed: int
    wind_arc: float
    warp: float
    warp_wheel: int
    mast_wounds: int
    mast_speed: int
    crippled_share: int
    crippled_speed: float
    fire_strength: int
    point_blank: float
    stated_range: float
    usual_gun: str
    captain: int  # a ship's usual Leadership
    squad_models: int
    model_points: int
    banned_aboard: tuple[str, ...]
    grapple_reach: float
    table: tuple[float, float]
    deployment: float
    deployment_step: float
    deployment_turn: float
    batteries_bought: int
    battery_price: dict[str, float]
    damaged_share: float
    hulls: dict[str, Hull]
    ironclads: dict[str, Plating]
    points_a_merchantman: int
    merchantman: Hull
    battery: Hull


WARSHIP = load("sea", Warship)
IRONCLADS = {
    kind: replace(
        WARSHIP.hulls[kind], toughness=iron.toughness, speed=iron.speed, points=iron.points
    )
    for kind, iron in WARSHIP.ironclads.items()
}
MERCHANTMAN = "merchantman"
TIMBER_HULLS = WARSHIP.hulls | {MERCHANTMAN: WARSHIP.merchantman}
