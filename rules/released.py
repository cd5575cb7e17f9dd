"""Fields that a release gave to programs, and that have since moved. They can still be read."""

from operator import attrgetter

from rules.base.record import Record
from rules.model.pieces import Section, Ship, Unit
from rules.model.turn_records import SectionTurn, ShipTurn, Spent, UnitTurn


def keep_released_fields() -> None:
    moved: list[tuple[type[Record], str, type[Record]]] = [
        (Unit, "this_turn", UnitTurn),
        (Section, "this_turn", SectionTurn),
        (Ship, "this_turn", ShipTurn),
        (Ship, "spent", Spent),
    ]
    for piece, holder, record in moved:
        for name in record.__struct_fields__:
            setattr(piece, name, property(attrgetter(f"{holder}.{name}")))
    setattr(Ship, "pair", None)  # noqa: B010 (batteries were ships, and mypy need not know)
