"""Which units stand in or beside a fire."""

from collections.abc import Iterable

from rules.model.companies import host_of
from rules.model.pieces import Section, Unit
from rules.model.play import Event, Play
from rules.model.state import State


class UnitCaught(Event):
    rules = ("fire-hits",)

    unit: str
    models: int
    section: str
    inside: bool


def fire_at(state: State, unit: Unit) -> tuple[Section, bool] | None:
    """The worst fire that the unit is on record as standing by, and whether it is inside it."""
    place = unit if unit.inside or unit.beside else host_of(state, unit)
    for each in (place.inside, *place.beside):
        if each and state.sections[each].fire == "burning":
            return state.sections[each], each == place.inside
    return None


def warn_units(play: Play, units: Iterable[Unit], only: Section | None = None) -> None:
    for unit in units:
        found = fire_at(play.state, unit)
        spared = "fire-immune" in unit.traits or unit.position == "flying-high"
        if found and unit.models > unit.this_turn.scorched and not spared:
            section, inside = found
            if only is None or only.id == section.id:
                play.tell(
                    UnitCaught(
                        unit.name, unit.models - unit.this_turn.scorched, section.label, inside
                    ),
                    unit,
                    section,
                )


def warn_of_fire(play: Play, only: Section | None = None) -> None:
    """The bot cannot see how many models are in reach, so it only offers the roll."""
    warn_units(play, play.state.units.values(), only)
