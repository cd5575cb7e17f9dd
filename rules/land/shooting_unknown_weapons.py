"""Settling what an unknown weapon is before its unit is moved, since the move depends on it."""

import re

from rules.armies.equipment import is_crew, names_machine
from rules.core.characters import host_of
from rules.core.limits import LIMITS
from rules.core.orders import Order, Play
from rules.core.permissions import check_command
from rules.core.pieces import Side
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE, Machine, Sort
from rules.land.targets_reach import find_fighting
from rules.parsing.names import Ref
from rules.record import replace
from rules.units.custom_weapons import SORTS, known_weapon, likeness


class SortWeapon(Order):
    is_declaration = False

    unit: Ref
    sort: Sort

    def carry_out(self, play: Play) -> None:
        unit = find_fighting(play.state, self.unit)
        check_command(play, unit)
        if not (name := open_question(play.state, unit)):
            raise Refusal(f"{unit.name} has no weapon to ask about.", remedy=Remedy.SEE_UNITS)
        if self.sort not in free_sorts(play.state, unit.side, name):
            raise Refusal(f"The {name} cannot be made that here.", remedy=Remedy.DEFINE_WEAPON)
        known_weapon(play, name, self.sort, lambda sort: replace(self, sort=sort))


def open_question(state: State, unit: Unit) -> str | None:
    """The unit's weapon, if it is unknown and can be settled now.

    A machine that goes with some regiment cannot: its sort would make that regiment a crew.
    """
    name = unit.weapon
    if not name or name in state.weapons or unit.contacts or host_of(state, unit).fleeing:
        return None
    bearers = (each for each in state.units.values() if each.weapon == name)
    has_room = len(state.own_missiles) + len(state.land_machines) < LIMITS.machines
    return name if has_room and (not names_machine(name) or all(map(is_crew, bearers))) else None


def fitting_sorts(name: str) -> list[Sort]:
    """A machine's or else small arms', with the likeliest last."""
    known, machine = State().weapons, names_machine(name)
    sorts = [each for each in SORTS if isinstance(known[likeness(name, each)], Machine) == machine]
    named = (s for s in sorts if any(w and re.search(w, name) for w in CORE.likenesses[s]))
    usual: Sort = "other machine" if machine else "ordinary"
    likely = next(named, usual)
    return [*(each for each in sorts if each != likely), likely]


def free_sorts(state: State, side: Side, name: str) -> list[Sort]:
    """Those that need no consent. The figures hold for the enemy too, if it has such a weapon."""
    shared = any(each.weapon == name and each.side != side for each in state.units.values())
    return fitting_sorts(name)[-1:] if shared else fitting_sorts(name)
