"""Victory points for a land battle's losses, and the lead that each size of win takes."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rules.combat.wounds import monster_under
from rules.core.characters import host_of
from rules.core.pieces import SIDES, Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.victory import VICTORY, WinSize
from rules.fire.flaming_attacks import has_scoring_terrain
from rules.land.army import army_points, units_of


class Loss(NamedTuple):
    """Something that has happened to a unit, and the points that it scores for the enemy."""

    why: str
    points: int


def points_lost(state: State, unit: Unit) -> list[Loss]:
    """Return all that a unit scores for the enemy: its own points, and any bonuses."""
    if unit.serves_ship or not has_priced_units(state):
        return []
    losses = (*_casualties(state, unit), *_bonuses(state, unit))
    return [loss for loss in losses if loss.points]


def _fate(state: State, unit: Unit) -> str | None:
    """Return whether a unit has fled, been destroyed or is fleeing, or None if it still stands."""
    if not unit.models:
        return "fled" if unit.fled else "destroyed"
    return "fleeing" if host_of(state, unit).fleeing else None


def _casualties(state: State, unit: Unit) -> Iterator[Loss]:
    fate = _fate(state, unit)
    if unit.machine_lost:
        yield Loss(unit.machine_lost, unit.points)
    elif unit.artillery:
        if fate:
            yield Loss("crewless" if fate == "destroyed" else "abandoned", unit.points)
    elif fate:
        yield Loss(fate, unit.points)
    elif unit.slain_part or monster_under(unit):
        yield from _rider_and_monster(unit)
    elif unit.full_headcount == 1:
        yield from _lost_wounds(unit, unit.points)
    elif unit.headcount < unit.full_headcount * VICTORY.half:
        yield Loss("below half strength", math.ceil(unit.points * VICTORY.half))


def monster_price(unit: Unit) -> int:
    """Return the part of a unit's points that is for its monster, or a set share if unlisted."""
    return min(unit.mount_points, unit.points) or int(unit.points * VICTORY.monster_share)


def _rider_and_monster(unit: Unit) -> Iterator[Loss]:
    """Yield what a rider and his monster each score, when they are listed as one model."""
    price = monster_price(unit)
    parts = (("rider", unit, unit.points - price), ("monster", monster_under(unit) or unit, price))
    for part, model, points in parts:
        if part == unit.slain_part:
            yield Loss(f"the {part} slain", points)
        else:
            yield from _lost_wounds(model, points, f"the {part} below half Wounds")


def _lost_wounds(model: Unit, points: int, why: str = "below half Wounds") -> Iterator[Loss]:
    if model.wounds_each - model.wounded < model.wounds_each * VICTORY.half:
        yield Loss(why, math.ceil(points * VICTORY.half))


def _bonuses(state: State, unit: Unit) -> Iterator[Loss]:
    """Yield the points for a lost general, and for a standard that a surviving enemy holds."""
    if unit.carried_general:
        yield Loss("the general slain", VICTORY.general)
    elif unit.has_effect("lends leadership") and (fate := _fate(state, unit)):
        yield Loss(f"the general {'slain' if fate == 'destroyed' else fate}", VICTORY.general)
    holders = (other for other in state.units.values() if unit.id in other.captured_standards)
    if any(other.models for other in holders) and not unit.has_effect("worthless standard"):
        yield Loss("standard captured", VICTORY.standard)


def winning_lead(state: State, size: WinSize = "minor") -> int:
    """Return the lead that a win of this size takes, which is a share of the larger army's cost."""
    largest = max(army_points(units_of(state, side)) for side in SIDES)
    return math.ceil(round(largest * VICTORY.leads[size], 2))


def size_of_win(state: State, lead: float) -> WinSize:
    """Return the size of a win by this lead. Wiping out an army is at least a minor win."""
    reached = (size for size in reversed(VICTORY.leads) if lead >= winning_lead(state, size))
    return next(reached, "minor")


def wiped_out(state: State) -> list[Side]:
    """Return the sides that have no models left, provided that both have listed an army."""
    armies = {side: units_of(state, side) for side in SIDES}
    gone = [side for side in SIDES if not any(unit.models for unit in armies[side])]
    return gone if all(armies.values()) else []


def is_scored(state: State) -> bool:
    """Return whether any unit or terrain is worth points, so that the bot can name a winner."""
    return has_scoring_terrain(state) or has_priced_units(state)


def has_priced_units(state: State) -> bool:
    """Return whether any unit on land has points. If none has, no bonus scores either."""
    return any(unit.points and not unit.serves_ship for unit in state.units.values())
