"""What a land battle's losses score, and when a lead is a win."""

from rules.core.characters import host_of
from rules.core.pieces import SIDES, Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE
from rules.fire.flaming_attacks import fire_scores


def army(state: State, side: Side) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.side == side and not unit.serves_ship]


def spoils(state: State, unit: Unit) -> tuple[str, float] | None:
    """Why a unit scores for the enemy, and how much, if it does."""
    if not unit.points or unit.serves_ship:
        return None
    if not unit.models or host_of(state, unit).fleeing:
        return "fled" if unit.fled else "fleeing" if unit.models else "destroyed", unit.points
    half = CORE.victory.half
    weakened = unit.models <= unit.full_strength * half
    return ("at half strength or less", unit.points * half) if weakened else None


def winning_lead(state: State) -> float:
    largest = max(sum(unit.points for unit in army(state, side)) for side in SIDES)
    return round(largest * CORE.victory.draw_margin, 2)


def wiped_out(state: State) -> list[Side]:
    """The sides with nothing left, if both have listed an army."""
    armies = {side: army(state, side) for side in SIDES}
    gone = [side for side in SIDES if not any(unit.models for unit in armies[side])]
    return gone if all(armies.values()) else []


def is_scored(state: State) -> bool:
    """Whether anything in it has points, so that the bot can name a winner."""
    return fire_scores(state) or any(unit.points for unit in state.units.values())
