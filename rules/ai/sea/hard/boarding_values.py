"""What a boarding is worth: the prize, less the hands lost and the risk to the boarder's ship."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.ai.sea.hard.damage_values import MENACE, Stake
from rules.board.shapes import distance
from rules.combat.melee import to_hit_in_melee
from rules.combat.wounds import chance_unsaved
from rules.core.dice import Dice, chance, sealed
from rules.core.pieces import Platform, Ship
from rules.core.state import State
from rules.core.units import Unit
from rules.record import replace
from rules.sea.boarding import squads_of
from rules.sea.movement import allowance, may_move
from rules.sea.ships import aboard, fighters_first, own_hands

TRIALS = 24
MOST_ROUNDS = 6
FINE = 1000  # the sides of a die that settles hit, wound and saves in one throw
PER_BOARDER = 4  # points a turn
SURE_REACH = 0.75  # of its speed
BEFORE_REPLY = 2  # rounds: one on boarding, and one as the enemy's turn starts
WORTH_A_DELAY = 0.5  # of the fire that either ship loses while it is grappled


class Band(NamedTuple):
    """A squad, as its wounds: each makes its share of the attacks."""

    wounds: int
    attacks: float
    kills_on: int


class Brawl(NamedTuple):
    taken: float  # the chance
    rounds: float
    fallen: float  # the share of the boarders
    standing: float  # the share of the defenders, where any are left


def try_boarding(state: State, boarders: list[Unit], defenders: list[Unit], rounds: int) -> Brawl:
    if not defenders:
        return Brawl(1, 0, 0, 0)
    ours, theirs = fighters_first(boarders), fighters_first(defenders)
    sides = _bands(state, ours, theirs[0]), _bands(state, theirs, ours[0])
    return _brawl(*sides, min(rounds, MOST_ROUNDS))


def _bands(state: State, units: list[Unit], foe: Unit) -> tuple[Band, ...]:
    bands = []
    for unit in units:
        own = unit.profile
        hits = chance(to_hit_in_melee(own.weapon_skill, foe.profile.weapon_skill))
        odds = hits * chance_unsaved(own.strength, foe, state.options)
        wounds = unit.models * own.wounds - unit.wounded
        bands.append(Band(wounds, own.attacks / own.wounds, round(odds * FINE)))
    return tuple(bands)


@lru_cache(maxsize=4096)
def _brawl(boarders: tuple[Band, ...], defenders: tuple[Band, ...], rounds: int) -> Brawl:
    dice = Dice(sealed("the admiral's own", "boarding"))
    full, held = (sum(band.wounds for band in side) for side in (boarders, defenders))
    taken = fought = fallen = standing = 0
    for _ in range(TRIALS):
        ours, theirs = full, held
        for fight in range(rounds):
            slain = _slain(dice, boarders, ours)
            # Chargers strike first.
            ours -= min(ours, _slain(dice, defenders, theirs if fight else theirs - slain))
            theirs, fought = theirs - slain, fought + 1
            if theirs <= 0 or not ours:
                break
        taken, fallen = taken + (ours > 0 >= theirs), fallen + full - ours
        standing += max(0, theirs)
    left = standing / held / max(1, TRIALS - taken)
    return Brawl(taken / TRIALS, fought / TRIALS, fallen / TRIALS / full, left)


def _slain(dice: Dice, bands: tuple[Band, ...], standing: int) -> int:
    slain = 0
    for band in reversed(bands):  # the fighters are first to fall
        wounds = max(0, min(band.wounds, standing))
        standing -= wounds
        slain += sum(dice.draw(FINE) <= band.kills_on for _ in range(round(wounds * band.attacks)))
    return slain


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
            crews = all_hands or any(unit.is_gun_crew for unit in across)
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
