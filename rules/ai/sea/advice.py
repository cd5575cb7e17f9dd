"""Advice for a player's panel: a ship's best attacks, and a unit's prospects after a move."""

from typing import NamedTuple

from rules.ai.sea.target_values import boarding_pays, shot_value
from rules.board.shapes import distance
from rules.board.unit_positions import placed_units
from rules.core.pieces import Facing, Ship, UnitTurn
from rules.core.state import State
from rules.core.units import Unit
from rules.land.charges import Approach, longest_charge, measure_charge, why_not_charge
from rules.land.movement import Route
from rules.land.unit_choices import UnitChoices
from rules.record import replace
from rules.sea.gunnery.aiming import Shot, find_mark, shots_at
from rules.table.legal_orders import Choices


def best_shot(choices: Choices, target: int | None = None) -> Shot | None:
    """Return the ship's most valuable shot, preferring any shot at `target`."""
    return next(iter(best_broadsides(choices, target)), None)


def best_broadsides(choices: Choices, target: int | None = None) -> list[Shot]:
    """Return each facing's best shot, best first. Any shot at `target` outranks the others."""

    def rank(shot: Shot) -> tuple[bool, float]:
        return shot.target.id == target, shot_value(choices.state, shot)

    best: dict[Facing, Shot] = {}
    for shot in sorted((*choices.shots, *_unlisted_shots(choices, target)), key=rank, reverse=True):
        best.setdefault(shot.facing, shot)
    return list(best.values())


def _unlisted_shots(choices: Choices, target: int | None) -> list[Shot]:
    """Return the shots at a chosen target that is too distant or too cheap to be listed."""
    state = choices.state
    if target is None or any(shot.target.id == target for shot in choices.shots):
        return []
    return list(shots_at(state, choices.piece, find_mark(state, target)))


def worth_boarding(choices: Choices) -> Ship | None:
    """Return an enemy worth boarding. Without the bot's map, nobody is known to be in reach."""
    state, ship = choices.state, choices.piece
    if not (state.mapped and isinstance(ship, Ship)):
        return None
    return next((enemy for enemy in choices.boardable if boarding_pays(state, ship, enemy)), None)


def has_work(choices: Choices) -> bool:
    """Return whether the computer would give this piece another order before ending the turn."""
    moves = choices.mover and choices.state.mapped
    return bool(moves or choices.can_fire or choices.can_shoot or worth_boarding(choices))


class Outlook(NamedTuple):
    """What a land unit could do after a move, and the charges that it would be open to."""

    now: UnitChoices  # for the rest of this turn
    next_turn: UnitChoices
    threats: list[Approach]


def outlook(state: State, route: Route) -> Outlook:
    """Work out a land unit's prospects if it took this route and nothing else moved."""
    after_move, moved = _state_after_route(state, route)
    rested = {key: replace(other, this_turn=UnitTurn()) for key, other in after_move.units.items()}
    later, unit = replace(after_move, units=rested), rested[moved.id]
    enemies = (
        other for other in placed_units(later) if other.side != unit.side and not other.fleeing
    )
    near = (
        enemy for enemy in enemies if unit.pose and distance(enemy, unit) <= longest_charge(enemy)
    )
    charges = (
        measure_charge(later, enemy, unit) for enemy in near if not why_not_charge(later, enemy)
    )
    threats = [charge for charge in charges if isinstance(charge, Approach)]
    return Outlook(UnitChoices(after_move, moved), UnitChoices(later, unit), threats)


def _state_after_route(state: State, route: Route) -> tuple[State, Unit]:
    """Return the state and the unit as they would be after this move."""
    if not route.steps:
        return state, state.units[route.end.id]
    spent = replace(route.end.this_turn, pace="marched" if route.marched else "moved")
    moved = replace(route.end, joined=None, this_turn=spent)
    return replace(state, units={**state.units, moved.id: moved}), moved
