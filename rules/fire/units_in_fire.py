"""Finds the units that stand in or beside a fire, warns them, and keeps others away."""

from collections.abc import Iterable

from rules.core.characters import host_of
from rules.core.orders import Event, Play
from rules.core.pieces import Section
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.data.fire import FIRE


class UnitCaughtInFire(Event):
    """A unit is in or beside a fire, and its player must say how many models are hit."""

    rules = ("fire-hits",)

    unit: str
    models: int
    section: str
    inside: bool


def fire_at(state: State, unit: Unit) -> tuple[Section, bool] | None:
    """Return a fire that the unit is in, or else one that it is beside, and whether it is in it."""
    placed = unit if unit.inside or unit.beside else host_of(state, unit)
    for section_id in (placed.inside, *placed.beside):
        if section_id and state.sections[section_id].fire == "burning":
            return state.sections[section_id], section_id == placed.inside
    return None


def fire_with_hits_due(state: State, unit: Unit) -> tuple[Section, bool] | None:
    """Return the fire whose hits the unit has yet to take this turn, and whether it is in it."""
    exposed = unit.models > unit.this_turn.scorched and not unit.is_safe_from_fire
    return fire_at(state, unit) if exposed else None


def check_keeps_clear(state: State, old: Unit, new: Unit) -> None:
    """Refuse to record that a unit has walked into a fire, or up to one."""
    # If escape is limited to a march, the survivors of a fire may not all have got out.
    trapped = state.options.fire_escape == "march" and old.this_turn.scorched
    if trapped or new.is_safe_from_fire:
        return
    entered = {new.inside} - {old.inside}
    approached = {*new.beside} - {old.inside, *old.beside}
    for section_id in sorted(filter(None, entered | approached)):
        section = state.sections[section_id]
        if section.fire == "burning":
            raise Refusal(
                f"{section.label} is burning, and only troops immune to fire may go within "
                f"{inches(FIRE.reach)} of it.",
                remedy=Remedy.STOOD_IN_FIRE,
            )


def warn_units(play: Play, units: Iterable[Unit], only: Section | None = None) -> None:
    """Record a warning for each of these units that a fire has caught, or `only` that fire.

    Units on the map are skipped, because the bot counts their models and rolls the hits itself.
    """
    for unit in units:
        caught = fire_with_hits_due(play.state, unit)
        if not caught or host_of(play.state, unit).front:
            continue
        section, inside = caught
        if only is None or only.id == section.id:
            exposed_models = unit.models - unit.this_turn.scorched
            play.tell(
                UnitCaughtInFire(unit.name, exposed_models, section.label, inside), unit, section
            )


def warn_of_fire(play: Play, only: Section | None = None) -> None:
    """Record a warning for every unit off the map that a fire has caught, or `only` that fire.

    The bot cannot see how many of their models are in reach, so it only offers the roll.
    """
    warn_units(play, play.state.units.values(), only)
