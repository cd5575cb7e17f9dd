"""Keeps a side to one general and one battle standard, each a single model."""

from collections.abc import Iterable

from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit

ONE_A_SIDE = ("general", "battle standard")


def why_cannot_be(role: str, unit: Unit, others: Iterable[Unit]) -> str | None:
    """Return why a unit cannot be its side's general or battle standard, or None if it can."""
    if unit.full_strength > 1:
        return "that must be a single model"
    is_barred = "general" in unit.traits and not unit.has_effect("may be general and bearer")
    if role != "general" and is_barred:
        return "the general cannot carry it"
    rivals = (other for other in others if other.side == unit.side and other.id != unit.id)
    holder = next((other for other in rivals if role in other.traits), None)
    return f"{unit.side} has one already, {holder.name}" if holder else None


def check_command(state: State, unit: Unit) -> None:
    """Refuse a unit that cannot be the general or the battle standard that its traits say."""
    for role in ONE_A_SIDE:
        if role in unit.traits and (reason := why_cannot_be(role, unit, state.units.values())):
            raise Refusal(
                f"{unit.name} cannot be the {role}: {reason}. Give `{role}` to only one "
                "character on each side."
            )
