"""Looks up a unit's missile weapon or war machine, with the figures that its rules give it."""

from typing import get_args

from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import Machine, Missile
from rules.data.special_rules import WeaponEffect
from rules.record import replace
from rules.units.effects import own_effects

WEAPON_EFFECTS = frozenset(get_args(WeaponEffect))


def weapon_of(state: State, unit: Unit) -> Missile | Machine | None:
    """Return what a unit shoots with, or None if it has nothing or the bot must ask about it."""
    weapon = state.weapons.get(unit.weapon or "")
    return weapon and with_weapon_effects(unit, weapon)


def with_weapon_effects(unit: Unit, weapon: Missile | Machine) -> Missile | Machine:
    """Return a weapon's figures as this unit's rules change them."""
    if WEAPON_EFFECTS.isdisjoint(unit.rules.kinds):
        return weapon
    effects = own_effects(unit)
    flaming = weapon.flaming or effects.has("flaming shots")
    if isinstance(weapon, Missile):
        extra = next((found.effect.dice for found in effects.of("extra range")), None)
        return replace(weapon, flaming=flaming, extra_range=extra)
    return replace(
        weapon,
        flaming=flaming,
        rerolls_misfires=effects.has("reroll misfires"),
        hits_on=min(effects.amounts("machine hits on"), default=None),
    )
