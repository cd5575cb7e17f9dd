"""Victory points for a land battle's losses, and the lead that is needed to win."""

from rules.core.characters import host_of
from rules.core.pieces import SIDES, Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.victory import VICTORY
from rules.fire.flaming_attacks import has_scoring_terrain
from rules.land.army import army_points, units_of


def points_lost(state: State, unit: Unit) -> tuple[str, float] | None:
    """Return the reason and the points that a unit scores for the enemy, or None."""
    if not unit.points or unit.serves_ship:
        return None
    if not unit.models or host_of(state, unit).fleeing:
        if unit.fled:
            return "fled", unit.points
        return ("fleeing" if unit.models else "destroyed"), unit.points
    half = VICTORY.half
    weakened = unit.models <= unit.full_strength * half
    return ("at half strength or less", unit.points * half) if weakened else None


def winning_lead(state: State) -> float:
    """Return the lead in points that wins, which is a share of the larger army's cost."""
    largest = max(army_points(units_of(state, side)) for side in SIDES)
    return round(largest * VICTORY.draw_margin, 2)


def wiped_out(state: State) -> list[Side]:
    """Return the sides that have no models left, provided that both have listed an army."""
    armies = {side: units_of(state, side) for side in SIDES}
    gone = [side for side in SIDES if not any(unit.models for unit in armies[side])]
    return gone if all(armies.values()) else []


def is_scored(state: State) -> bool:
    """Return whether any unit or terrain is worth points, so that the bot can name a winner."""
    return has_scoring_terrain(state) or any(unit.points for unit in state.units.values())
