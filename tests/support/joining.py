"""Keeps randomly made characters out of the units that they may not join."""

from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace
from rules.units.joining import why_wrong_kind_to_join
from rules.units.profiles import USUAL_PROFILE
from rules.units.unit_spec import UnitSpec


def may_join(character: UnitSpec, host: UnitSpec) -> bool:
    """Return whether this character is of a kind that may join this unit."""
    blank = Unit(1, "Unit", "Red", 1, USUAL_PROFILE)
    one, other = (
        replace(spec, joined=None).applied_to(blank, State()) for spec in (character, host)
    )
    return not why_wrong_kind_to_join(one, other)
