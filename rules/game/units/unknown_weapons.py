"""Settling what an unknown weapon is before its unit is moved, since the move depends on it."""

import re

from rules.armies.arms import is_crew, names_machine
from rules.base.names import Ref
from rules.base.record import replace
from rules.base.refusal import Refusal, Remedy
from rules.field.ground import placed_units
from rules.game.units.reach import find_fighting
from rules.model.authority import check_command
from rules.model.core import CORE, Machine, Sort
from rules.model.pieces import Side
from rules.model.play import Order, Play
from rules.model.state import State
from rules.model.units import Unit
from rules.troops.weapons import SORTS, known_weapon, likeness


class SortWeapon(Order):
    unit: Ref
    sort: Sort

    def carry_out(self, play: Play) -> None:
        unit = find_fighting(play.state, self.unit)
        check_command(play, unit)
        if not unit.weapon or unit.weapon in play.state.weapons:
            raise Refusal(f"{unit.name} has no weapon to ask about.", remedy=Remedy.SEE_UNITS)
        known_weapon(play, unit.weapon, self.sort, lambda sort: replace(self, sort=sort))


def first_to_sort(state: State, side: Side) -> tuple[Unit, SortWeapon] | None:
    """A unit on the map whose weapon is unknown, and its likeliest sort.

    A regiment that only has a machine with it is left out: no sort fits all its models.
    """
    for unit in placed_units(state):
        name = unit.weapon
        unknown = name and unit.side == side and name not in state.weapons
        if name and unknown and (is_crew(unit) or not names_machine(name)):
            return unit, SortWeapon(unit.id, _likely_sort(name))
    return None


def _likely_sort(name: str) -> Sort:
    known, machine = State().weapons, names_machine(name)
    sorts = [each for each in SORTS if isinstance(known[likeness(name, each)], Machine) == machine]
    named = (s for s in sorts if any(w and re.search(w, name) for w in CORE.likenesses[s]))
    return next(named, "other machine" if machine else "ordinary")
