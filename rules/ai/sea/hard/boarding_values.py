"""What a boarding is worth: the prize, less the hands lost and the risk to the boarder's ship."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.ai.sea.hard.boarding_values_brawls import try_boarding
from rules.ai.sea.hard.damage_values import MENACE, Stake
from rules.board.shapes import distance
from rules.core.pieces import Platform, Ship
from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace
from rules.sea.boarding import squads_of
from rules.sea.movement_speed import allowance, may_move
from rules.sea.ships import aboard, fighters_first, own_hands

PER_BOARDER = 4  # points a turn
SURE_REACH = 0.75  # of its speed
BEFORE_REPLY = 2  # rounds: one on boarding, and one as the enemy's turn starts
WORTH_A_DELAY = 0.5  # of the fire that either ship loses while it is grappled


class Boarding(NamedTuple):
    value: float
    all_hands: bool = False


def best_boarding(
    state: State, ship: Ship, target: Ship, stake: Callable[[Platform], Stake], turns_left: int
) -> Boarding:
    """The better of sending its squads and sending all hands. One under way is fought out."""
    present = aboard(state, target)
    across = [unit for unit in present if unit.side == ship.side]
    across += (unit for each in _consorts(state, ship, target) for unit in squads_of(state, each))
    defenders = [unit for unit in present if unit.side != ship.side]
    own = fighters_first(own_hands(state, ship))
    parties = [(False, [])] if ship.boarding else [(False, squads_of(state, ship)), (True, own)]
    rounds = turns_left + (ship.side == state.active and not ship.boarding)
    best = Boarding(-math.inf)
    for all_hands, party in parties:
        if (party or ship.boarding) and party + across:
            brawl = try_boarding(state, party + across, defenders, rounds)
            ours, theirs = stake(ship), stake(target)
            delay = WORTH_A_DELAY * (theirs.menace - ours.menace) * (brawl.rounds - 1) / 2
            crews = all_hands or any(unit.gun_crew for unit in across)
            spent = ours.menace if crews else PER_BOARDER * sum(u.models for u in party)
            cost = MENACE * spent * ours.horizon.own * brawl.fallen**2
            guard = [unit for unit in own if unit not in party]
            risk = _boarded_back(state, target, party + across, defenders, guard, rounds)
            gain = brawl.taken * theirs.whole + delay - cost
            if (value := (1 - risk) * gain - risk * ours.whole) > best.value:
                best = Boarding(value, all_hands)
    return best


def _consorts(state: State, ship: Ship, target: Ship) -> Iterator[Ship]:
    """The others that could board the same ship in the same turn."""
    for each in state.afloat(ship.side):
        free = may_move(each) or (
            each.side != state.active and each.can_steer and not each.grapples
        )
        if free and each.id != ship.id and distance(each, target) <= SURE_REACH * allowance(each):
            yield each


def _boarded_back(
    state: State,
    target: Ship,
    away: list[Unit],
    defenders: list[Unit],
    guard: list[Unit],
    rounds: int,
) -> float:
    """The chance that the enemy takes the boarder's own ship while so few are left on it."""
    early = try_boarding(state, away, defenders, BEFORE_REPLY)
    if rounds < BEFORE_REPLY or early.taken == 1:
        return 0
    left = [replace(unit, models=round(unit.models * early.standing)) for unit in defenders]
    near = (
        squads_of(state, each)
        for each in state.afloat(target.side)
        if each.id != target.id and distance(each, target) <= allowance(each)
    )
    parties = ([unit for unit in party if unit.models] for party in (left, *near))
    chances = (try_boarding(state, party, guard, 1).taken for party in parties if party)
    return (1 - early.taken) * max(chances, default=0)
