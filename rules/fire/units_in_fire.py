"""Which units stand in or beside a fire."""

from collections.abc import Iterable

from rules.core.characters import host_of
from rules.core.orders import Event, Play
from rules.core.pieces import Section
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.data.fire import FIRE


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


def caught_by(state: State, unit: Unit) -> tuple[Section, bool] | None:
    """The fire whose hits the unit is owed this turn, and whether it is inside it."""
    if not (unit.inside or unit.beside or unit.joined):  # most units, and every reply asks
        return None
    exposed = unit.models > unit.this_turn.scorched and not unit.is_safe_from_fire
    return fire_at(state, unit) if exposed else None


def check_keeps_clear(state: State, old: Unit, new: Unit) -> None:
    """Refuse to record that a unit has walked into a fire, or up to one."""
    # Limited to a march, the survivors of a fire may not all have got out.
    trapped = state.options.fire_escape == "march" and old.this_turn.scorched
    if trapped or new.is_safe_from_fire:
        return
    entered = {new.inside} - {old.inside} | {*new.beside} - {old.inside, *old.beside}
    for section in (state.sections[each] for each in sorted(filter(None, entered))):
        if section.fire == "burning":
            raise Refusal(
                f"{section.label} is burning, and only troops immune to fire may go within "
                f"{inches(FIRE.reach)} of it.",
                remedy=Remedy.STOOD_IN_FIRE,
            )


def warn_units(play: Play, units: Iterable[Unit], only: Section | None = None) -> None:
    """On the map there is nothing to ask, and the hits are rolled."""
    for unit in (each for each in units if not host_of(play.state, each).front):
        if (found := caught_by(play.state, unit)) and (only is None or only.id == found[0].id):
            section, inside = found
            fresh = unit.models - unit.this_turn.scorched
            play.tell(UnitCaught(unit.name, fresh, section.label, inside), unit, section)


def warn_of_fire(play: Play, only: Section | None = None) -> None:
    """The bot cannot see how many models are in reach, so it only offers the roll."""
    warn_units(play, play.state.units.values(), only)
