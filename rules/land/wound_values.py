"""Says what a wound on a unit is worth, for weighing one attack or spell against another."""

from rules.combat.wounds import monster_under
from rules.core.units import Unit

DEFAULT_MODEL_POINTS = 10  # for a unit that has no price


def points_per_wound(unit: Unit) -> float:
    """Return the points that one of this unit's wounds is worth, or one of its ridden monster's."""
    monster = monster_under(unit)
    wounds = unit.wounds_each + (monster.wounds_each if monster else 0)
    return (unit.points / unit.full_strength or DEFAULT_MODEL_POINTS) / wounds
