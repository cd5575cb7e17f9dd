"""What the admiral would do with a player's ship."""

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
    return next(iter(best_broadsides(choices, target)), None)


def best_broadsides(choices: Choices, target: int | None = None) -> list[Shot]:
    """Each facing's best shot, the best of them first. Any at this `target` is better."""

    def merit(shot: Shot) -> tuple[bool, float]:
        return shot.target.id == target, shot_value(choices.state, shot)

    best: dict[Facing, Shot] = {}
    for shot in sorted((*choices.shots, *_unlisted(choices, target)), key=merit, reverse=True):
        best.setdefault(shot.facing, shot)
    return list(best.values())


def _unlisted(choices: Choices, target: int | None) -> list[Shot]:
    """The shots at a chosen target that is too far off, or worth too little, to be listed."""
    state = choices.state
    if target is None or any(shot.target.id == target for shot in choices.shots):
        return []
    return list(shots_at(state, choices.piece, find_mark(state, target)))


def worth_boarding(choices: Choices) -> Ship | None:
    """Only on the bot's map, since elsewhere it cannot see who is in reach."""
    state, ship = choices.state, choices.piece
    if not (state.mapped and isinstance(ship, Ship)):
        return None
    return next((each for each in choices.boardable if boarding_pays(state, ship, each)), None)


def has_work(choices: Choices) -> bool:
    """Whether the admiral would give this piece another order before ending the turn."""
    moves = choices.mover and choices.state.mapped
    return bool(moves or choices.can_fire or choices.can_shoot or worth_boarding(choices))


class Outlook(NamedTuple):
    now: UnitChoices  # for the rest of this turn
    next_turn: UnitChoices
    threats: list[Approach]


def outlook(state: State, route: Route) -> Outlook:
    then, moved = after_route(state, route)
    rested = {key: replace(each, this_turn=UnitTurn()) for key, each in then.units.items()}
    later, unit = replace(then, units=rested), rested[moved.id]
    enemies = (each for each in placed_units(later) if each.side != unit.side and not each.fleeing)
    near = (e for e in enemies if unit.pose and distance(e, unit) <= longest_charge(e))
    found = (measure_charge(later, e, unit) for e in near if not why_not_charge(later, e))
    threats = [each for each in found if isinstance(each, Approach)]
    return Outlook(UnitChoices(then, moved), UnitChoices(later, unit), threats)


def after_route(state: State, route: Route) -> tuple[State, Unit]:
    if not route.steps:
        return state, state.units[route.end.id]
    spent = replace(route.end.this_turn, pace="marched" if route.marched else "moved")
    moved = replace(route.end, joined=None, this_turn=spent)
    return replace(state, units={**state.units, moved.id: moved}), moved
