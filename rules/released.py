"""Fields that a release gave to programs, and that have since moved. They can still be read."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from rules.core.pieces import Section, SectionTurn, Ship, ShipTurn, Spent, UnitTurn
from rules.core.units import Unit
from rules.core.words import inches
from rules.fire.spreading import BurnTested, IgnitionTested
from rules.record import Record
from rules.sea.fleeing_and_drifting import Carried


def _source(event: IgnitionTested) -> str | None:
    whose = "its" if event.origin == event.section else f"{event.origin}'s"
    return event.origin if event.cause == "fire" else f"{whose} {event.cause}"


def _section(event: BurnTested) -> str:
    return f"The fire aboard {event.piece}" if event.aboard else event.piece


def _stopped_by(event: Carried) -> str | None:
    after = event.stopped_after
    return event.obstacle if after is None else f"{event.obstacle} after {inches(after)}"


def _moved_into(holder: str, record: type[Record]) -> dict[str, Callable[[Any], object]]:
    return {name: attrgetter(f"{holder}.{name}") for name in record.__struct_fields__}


def keep_released_fields() -> None:
    released: dict[type[Record], dict[str, Callable[[Any], object]]] = {
        Unit: _moved_into("this_turn", UnitTurn),
        Section: _moved_into("this_turn", SectionTurn),
        Ship: _moved_into("this_turn", ShipTurn)
        | _moved_into("spent", Spent)
        | {"pair": lambda _: None},
        IgnitionTested: {"source": _source},
        BurnTested: {"section": _section},
        Carried: {"stopped_by": _stopped_by},
    }
    for kind, fields in released.items():
        for name, read in fields.items():
            setattr(kind, name, property(read))
