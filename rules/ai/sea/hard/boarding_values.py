"""Values a boarding: the captured ship, less the boarders lost and the risk to their own ship."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.ai.sea.hard.damage_values import THREAT_SHARE, DamageTable
from rules.ai.sea.target_values import model_attacks
from rules.board.shapes import distance
from rules.combat.wounds import wounds_to_destroy
from rules.core.dice import Dice, sealed
from rules.core.pieces import Platform, Ship
from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace
from rules.sea.boarding import default_boarders
from rules.sea.movement import allowance, may_move
from rules.sea.ships import fighters_first, own_units_aboard, units_aboard

TRIALS = 24  # simulated fights for each estimate
MOST_ROUNDS = 6
DIE_SIDES = 1000  # one roll of this die settles the hit, the wound and the saves together
PER_BOARDER = 4  # the points that one boarder is expected to win in a turn
SURE_REACH = 0.75  # the share of its speed within which a ship is sure to reach a target
ROUNDS_BEFORE_REPLY = 2  # one on boarding, and one as the enemy's turn starts
LOST_FIRE_WEIGHT = 0.5  # the weight of the fire that each ship loses while grappled


class SimulatedSquad(NamedTuple):
    """A squad as a pool of wounds, each of which makes its share of the attacks."""

    wounds: int
    attacks: float
    kills_on: int  # an attack's mean wounds, times `DIE_SIDES`


class FightEstimate(NamedTuple):
    """The average result of the simulated fights."""

    taken: float  # the chance of capturing the ship
    rounds: float
    fallen: float  # the share of the boarders who die
    standing: float  # the share of the defenders who survive, when the ship is not captured


def estimate_fight(
    state: State, boarders: list[Unit], defenders: list[Unit], rounds: int
) -> FightEstimate:
    """Estimate how a boarding fight would stand after at most this many rounds."""
    if not defenders:
        return FightEstimate(1, 0, 0, 0)
    ours, theirs = fighters_first(boarders), fighters_first(defenders)
    sides = _simulated_squads(state, ours, theirs[0]), _simulated_squads(state, theirs, ours[0])
    return _simulate_fights(*sides, min(rounds, MOST_ROUNDS))


def _simulated_squads(state: State, units: list[Unit], foe: Unit) -> tuple[SimulatedSquad, ...]:
    squads = []
    for unit in units:
        attacks, odds = model_attacks(unit, foe, state.options)
        each = attacks / unit.wounds_each
        squads.append(SimulatedSquad(wounds_to_destroy(unit), each, round(odds * DIE_SIDES)))
    return tuple(squads)


@lru_cache(maxsize=4096)
def _simulate_fights(
    boarders: tuple[SimulatedSquad, ...], defenders: tuple[SimulatedSquad, ...], rounds: int
) -> FightEstimate:
    """Average several fights. The dice have a fixed seed, so the estimate is repeatable."""
    dice = Dice(sealed("the admiral's own", "boarding"))
    boarder_wounds, defender_wounds = (
        sum(squad.wounds for squad in side) for side in (boarders, defenders)
    )
    taken = fought = fallen = standing = 0
    for _ in range(TRIALS):
        ours, theirs = boarder_wounds, defender_wounds
        for round_number in range(rounds):
            slain = _roll_kills(dice, boarders, ours)
            # Chargers strike first.
            ours -= min(
                ours, _roll_kills(dice, defenders, theirs if round_number else theirs - slain)
            )
            theirs -= slain
            fought += 1
            if theirs <= 0 or not ours:
                break
        taken += ours > 0 and theirs <= 0
        fallen += boarder_wounds - ours
        standing += max(0, theirs)
    left = standing / defender_wounds / max(1, TRIALS - taken)
    return FightEstimate(taken / TRIALS, fought / TRIALS, fallen / TRIALS / boarder_wounds, left)


def _roll_kills(dice: Dice, squads: tuple[SimulatedSquad, ...], standing: int) -> int:
    """Roll one round's kills for a side that has `standing` wounds left."""
    slain = 0
    for squad in reversed(squads):  # the fighters are first to fall
        wounds = max(0, min(squad.wounds, standing))
        standing -= wounds
        sure, kills_on = divmod(squad.kills_on, DIE_SIDES)  # multiple wounds may average over 1
        attacks = range(round(wounds * squad.attacks))
        slain += sum(sure + (dice.draw(DIE_SIDES) <= kills_on) for _ in attacks)
    return slain


class Boarding(NamedTuple):
    """A boarding's value in victory points, and the squads to send."""

    value: float
    party: Sequence[Unit] = ()


def best_boarding(
    state: State,
    ship: Ship,
    target: Ship,
    table_of: Callable[[Platform], DamageTable],
    turns_left: int,
) -> Boarding:
    """Value the best party that the ship could send. A boarding under way is fought out."""
    present = units_aboard(state, target)
    across = [unit for unit in present if unit.side == ship.side]
    across += (
        unit
        for consort in _supporting_ships(state, ship, target)
        for unit in default_boarders(state, consort)
    )
    defenders = [unit for unit in present if unit.side != ship.side]
    own = fighters_first(own_units_aboard(state, ship))
    rounds = turns_left + (ship.side == state.active and not ship.boarding)
    best = Boarding(-math.inf)
    for party in [[]] if ship.boarding else _parties(own):
        if (party or ship.boarding) and party + across:
            fight = estimate_fight(state, party + across, defenders, rounds)
            ours, theirs = table_of(ship), table_of(target)
            delay = LOST_FIRE_WEIGHT * (theirs.threat - ours.threat) * (fight.rounds - 1) / 2
            crews = any(unit.is_gun_crew for unit in party + across)
            spent = ours.threat if crews else PER_BOARDER * sum(unit.models for unit in party)
            cost = THREAT_SHARE * spent * ours.turns_left.own * fight.fallen**2
            guard = [unit for unit in own if unit not in party]
            risk = _counter_boarding_chance(state, target, party + across, defenders, guard, rounds)
            gain = fight.taken * theirs.sinking_value + delay - cost
            if (value := (1 - risk) * gain - risk * ours.sinking_value) > best.value:
                best = Boarding(value, party)
    return best


def _parties(own: list[Unit]) -> list[list[Unit]]:
    """Return the parties worth trying: the fighters or all hands, and each less one unit.

    The unit that stays behind keeps the enemy from taking an empty ship. `own` has fighters first.
    """
    fighters = sum(not unit.is_gun_crew for unit in own)
    return [own[:size] for size in sorted({fighters - 1, fighters, len(own) - 1, len(own)} - {-1})]


def _supporting_ships(state: State, ship: Ship, target: Ship) -> Iterator[Ship]:
    """Yield the friendly ships that could board the same target in the same turn."""
    for other in state.afloat(ship.side):
        free = may_move(other) or (
            other.side != state.active and other.can_steer and not other.grapples
        )
        if (
            free
            and other.id != ship.id
            and distance(other, target) <= SURE_REACH * allowance(other)
        ):
            yield other


def _counter_boarding_chance(
    state: State,
    target: Ship,
    away: list[Unit],
    defenders: list[Unit],
    guard: list[Unit],
    rounds: int,
) -> float:
    """Return the chance that the enemy captures the boarders' own ship while they are away."""
    early = estimate_fight(state, away, defenders, ROUNDS_BEFORE_REPLY)
    if rounds < ROUNDS_BEFORE_REPLY or early.taken == 1:
        return 0
    left = [replace(unit, models=round(unit.models * early.standing)) for unit in defenders]
    near = (
        default_boarders(state, other)
        for other in state.afloat(target.side)
        if other.id != target.id and distance(other, target) <= allowance(other)
    )
    parties = ([unit for unit in party if unit.models] for party in (left, *near))
    chances = (estimate_fight(state, party, guard, 1).taken for party in parties if party)
    return (1 - early.taken) * max(chances, default=0)
