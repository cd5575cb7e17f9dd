"""Says what a wound on a unit is worth, for weighing one attack or spell against another."""

from rules.combat.wounds import monster_under
from rules.core.characters import units_on_land
from rules.core.pieces import Section, Side
from rules.core.state import State
from rules.core.units import Unit

DEFAULT_MODEL_POINTS = 10  # for a unit that has no price


def points_per_wound(unit: Unit) -> float:
    """Return the points that one wound on a unit is worth. A ridden monster's Wounds count too."""
    monster = monster_under(unit)
    wounds = unit.wounds_each + (monster.wounds_each if monster else 0)
    return (unit.points / unit.full_strength or DEFAULT_MODEL_POINTS) / wounds


def points_left(unit: Unit) -> float:
    """Return the points that a unit's living models are worth."""
    return unit.models * (unit.points / unit.full_strength or DEFAULT_MODEL_POINTS)


def wounds_worth(state: State, side: Side, by_unit: dict[int, float]) -> float:
    """Return the points that these wounds gain a side, less those for wounds on its own units."""
    hurt = ((state.units[unit_id], wounds) for unit_id, wounds in by_unit.items())
    return sum(
        wounds * points_per_wound(unit) * (-1 if unit.side == side else 1) for unit, wounds in hurt
    )


def burning_worth(state: State, side: Side, section: Section) -> float:
    """Return what a side gains if terrain catches fire: its points, and the troops by it."""
    troops = sum(
        unit.models * points_per_wound(unit) * (-1 if unit.side == side else 0.5)
        for unit in units_on_land(state)
        if section.id in (unit.inside, *unit.beside) and not unit.is_safe_from_fire
    )
    scores = section.worth if section.fire == "unburnt" else 0
    return troops + (-scores if side == state.defender else scores)
