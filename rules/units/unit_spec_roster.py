"""Putting a unit on the list, and pricing it."""

import msgspec

from rules.core.limits import LIMITS, check_number, check_room
from rules.core.orders import Event, Play
from rules.core.permissions import own_side
from rules.core.units import Unit
from rules.parsing.names import new_name
from rules.record import replace
from rules.units.profiles import USUAL
from rules.units.unit_spec import UnitSpec


class UnitAdded(Event):
    description: dict[str, str] = msgspec.field(name="particulars")

    @property
    def topics(self) -> tuple[str, ...]:
        return ("units",) if self.description["aboard"] == "none" else ("crews", "units")


def recruit(play: Play, name: str, spec: UnitSpec) -> Unit:
    """One plain model with a free name, for `spec` to be applied to."""
    units = play.state.units.values()
    check_room("units", sum(not unit.gun_crew for unit in units) + 1, LIMITS.units)
    check_number("The number of models", spec.models, 1, LIMITS.models)
    name = new_name(name, (unit.name for unit in units))
    return Unit(play.new_id(), name, own_side(play, spec.side, "Red"), 1, USUAL)


def priced(spec: UnitSpec, old: Unit, play: Play) -> Unit:
    """Apply a spec to a unit. A squad's price follows its size only while it is bought."""
    new = spec.applied_to(old, play.state)
    buying = not play.state.turn or old.id not in play.state.units
    if buying and old.models and spec.points is None:
        return replace(new, points=round(old.points * new.models / old.models))
    return new
