"""What a unit ashore can still do, wherever it may stand."""

from collections.abc import Iterator
from functools import cached_property

from rules.game.units.fighting import UnitCharge, UnitFight
from rules.game.units.shooting import UnitShoot, usual_range, why_not_shoot, why_not_shoot_at
from rules.land.charges import Approach, why_not_charge, why_not_charge_at
from rules.land.targets import why_out_of_reach
from rules.model.companies import ashore, host_of
from rules.model.pieces import Section, Side
from rules.model.play import Order
from rules.model.state import State
from rules.model.units import Unit
from rules.troops.contact import due_fights
from rules.troops.volleys import Aiming, why_not_loose


class UnitChoices:
    """Each part is worked out only if it is asked for.

    A target is listed if some distance would do, since only the players know the true one.
    """

    def __init__(self, state: State, unit: Unit) -> None:
        self.state, self.unit = state, unit
        self.weapon = state.weapons.get(unit.weapon or "")  # None too if the bot must ask about it

    @cached_property
    def shot_targets(self) -> list[Unit | Section]:
        state, unit = self.state, self.unit
        if not unit.weapon or host_of(state, unit).fleeing or why_not_shoot(state, unit):
            return []
        found: list[Unit | Section] = [e for e in self._enemies if not why_not_shoot_at(state, e)]
        if not (weapon := self.weapon):
            return found
        found += state.sections.values() if weapon.flaming and not state.is_sea_game else ()
        distance = usual_range(state, weapon)
        return [each for each in found if self.may_loose(Aiming(unit, each, distance))]

    def may_loose(self, aiming: Aiming) -> bool:
        name = self.unit.weapon or ""
        return bool(self.weapon and not why_not_loose(self.state, aiming, name, self.weapon))

    @cached_property
    def charge_targets(self) -> list[Unit]:
        state, unit = self.state, self.unit
        if unit.fleeing or host_of(state, unit) is not unit or why_not_charge(state, unit):
            return []
        return [e for e in self._enemies if not why_not_charge_at(state, Approach(unit, e, None))]

    @property
    def can_attack(self) -> bool:
        return bool(self.charge_targets or self.shot_targets)

    @cached_property
    def _enemies(self) -> list[Unit]:
        """Less the characters who are with a unit."""
        others = (each for each in ashore(self.state) if each.side != self.unit.side)
        return [each for each in others if host_of(self.state, each) is each]

    def orders(self) -> Iterator[Order]:
        yield from (UnitCharge(self.unit.id, each.id) for each in self.charge_targets)
        if self.weapon:
            yield from (UnitShoot(self.unit.id, each.id) for each in self.shot_targets)


def army_choices(state: State, side: Side) -> list[UnitChoices]:
    return [UnitChoices(state, unit) for unit in ashore(state) if unit.side == side]


def fights_to_roll(state: State) -> list[tuple[Unit, Unit, UnitFight]]:
    """The active side's fights that have not had this turn's round."""
    return [
        (unit, enemy, UnitFight(unit.id, enemy.id))
        for unit, enemy in due_fights(state, state.active)
        if not (unit.fleeing or why_out_of_reach(state, enemy))
    ]


def army_has_work(state: State) -> bool:
    attackers = (each.can_attack for each in army_choices(state, state.active))
    return any(attackers) or bool(fights_to_roll(state))
