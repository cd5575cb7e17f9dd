"""The records in which a game keeps what only one side may see."""

from typing import TypeVar

import msgspec

from rules.core.magic import DispelOrders
from rules.core.pieces import Battery, Pose, Ship
from rules.core.players import DecisionKind
from rules.core.review import ReviewRecord
from rules.core.units import ChallengeOrder, Position, Reaction, StrikeOrder, Unit
from rules.data.core import Machine, Missile
from rules.data.special_rules import SpecialRule
from rules.record import Record, replace

Part = TypeVar("Part", bound="UnitPart")


class UnitPart(Record):
    """Some of a unit's fields, under the same names. Their defaults are what others see."""

    @classmethod
    def of(cls: type[Part], unit: Unit) -> Part:
        return cls(*(getattr(unit, name) for name in cls.__struct_fields__))

    def applied_to(self, unit: Unit) -> Unit:
        return replace(unit, **msgspec.structs.asdict(self))


class StandingOrders(UnitPart):
    """What a unit does without being asked. This is secret until the game ends."""

    reaction: Reaction | None = None
    pursues: bool = True
    challenges: ChallengeOrder = "accept"
    strikes: StrikeOrder = "troops"


class Place(UnitPart):
    """Where a unit is deployed, and in what shape. This is secret until the battle begins."""

    front: Pose | None = None
    width: int | None = None
    joined: int | None = None
    position: Position = "ground"
    inside: int | None = None
    beside: tuple[int, ...] = ()


class Definitions(Record):
    """Weapons and rules that a side has defined, under the names of their fields in `State`."""

    own_rules: dict[str, SpecialRule] = msgspec.field(default_factory=dict)
    own_missiles: dict[str, Missile] = msgspec.field(default_factory=dict)
    own_machines: dict[str, Machine] = msgspec.field(default_factory=dict)
    land_machines: dict[str, Machine] = msgspec.field(default_factory=dict)


class Secrets(Record):
    """All that one side keeps from the other. Pieces are keyed by id, and players by theirs."""

    orders: dict[int, StandingOrders] = msgspec.field(default_factory=dict)
    asks: dict[str, tuple[DecisionKind, ...]] = msgspec.field(default_factory=dict)
    places: dict[int, Place] = msgspec.field(default_factory=dict)
    poses: dict[int, Pose] = msgspec.field(default_factory=dict)  # of ships and batteries
    # While the lists are sealed, the side's whole force is here and not on the table.
    units: dict[int, Unit] = msgspec.field(default_factory=dict)
    ships: dict[int, Ship] = msgspec.field(default_factory=dict)
    batteries: dict[int, Battery] = msgspec.field(default_factory=dict)
    definitions: Definitions = msgspec.field(default_factory=Definitions)
    review: ReviewRecord = ReviewRecord()
    prays: bool = True
    dispelling: dict[str, DispelOrders] = msgspec.field(default_factory=dict)

    @property
    def force(self) -> tuple[object, ...]:
        """Return everything that is sealed, for comparing."""
        return self.units, self.ships, self.batteries, self.definitions, self.review, self.prays

    @property
    def has_set_up(self) -> bool:
        """Return whether there is a deployment or a list here."""
        return bool(self.places or self.poses or self.force != NO_SECRETS.force)


NO_SECRETS = Secrets()
