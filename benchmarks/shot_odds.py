"""Compares the odds shown for seeded random shots with the average of many rolled shots."""

import contextlib
import math
import random
import statistics
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import Figure, seconds
from rules import Dice, State, apply
from rules.combat.missile_fire import Aiming
from rules.combat.wounds import wounds_left_in
from rules.core.refusal import Refusal, raise_if_refused
from rules.core.units import Unit
from rules.data.core import CORE, Machine, Missile
from rules.land.measuring import StatedShot, measurer_for
from rules.land.shooting import UnitShoot
from rules.land.shot_odds import odds_of_shot
from tests.support.game import Game

PAIRS, SHOTS = 200, 1500
# Chance alone puts the worst of 200 pairs above this about once in 700 runs.
HIGHEST_Z = 4.5
WEAPONS = (*CORE.missiles, *CORE.machines, *CORE.machines)
WEATHERS = ("Clear", "Clear", "Drizzle", "Rain Storm")
SHOOTERS_RULES = ("poison", "magical attacks", "daemon", "hatred", "killing blow")
TARGETS_RULES = ("regeneration", "flammable", "daemonic aura", "ethereal", "shield", "skirmisher")
DRAGON = "6 5 0 5 5 4 3 4 7"


class Shot(NamedTuple):
    state: State
    order: UnitShoot
    aiming: Aiming


class Comparison(NamedTuple):
    """The wounds that a shot's odds promise, and those that it caused on average."""

    seed: int
    shown: float
    rolled: float
    z_score: float


def _some(rng: random.Random, rules: tuple[str, ...], *always: str) -> str:
    return ", ".join((*always, *(rule for rule in rules if rng.random() < 0.2)))


def _shooter(rng: random.Random) -> str:
    weapon, skill = rng.choice(WEAPONS), rng.choice(("2", "3", "3", "4", "D6"))
    models = 3 if weapon in CORE.machines else rng.randint(1, 12)
    champion = ' champion:"4 3 5 3 3 1 3 1 7"' if rng.random() < 0.3 else ""
    traits = _some(rng, SHOOTERS_RULES, "unbreakable")
    profile = f"4 3 {skill} {rng.choice(('3', '4', 'D6'))} 3 1 3 1 7"
    return f'{models} weapon:"{weapon}" profile:"{profile}" traits:"{traits}"{champion}'


def _target(rng: random.Random) -> tuple[str, str | None]:
    """Return the options of a random target, and those of any character who is with it."""
    kind = rng.choice(("regiment", "regiment", "few", "rider", "monster"))
    toughness, wounds = rng.choice(("3", "3", "4", "5", "D6")), rng.choice((1, 1, 2, 3))
    profile = f"4 3 3 3 {toughness} {wounds} 3 1 7"
    saves = rng.choice(("", "armour:5", "armour:3", "ward:5", "armour:4 ward:4"))
    is_large = kind in ("rider", "monster")
    traits = _some(rng, TARGETS_RULES, "unbreakable", *(["large-monster"] if is_large else []))
    hero = f'1 profile:"4 5 3 4 4 2 5 3 9" {saves} traits:"character, unbreakable'
    if kind == "rider":
        return f'1 profile:"{profile} {DRAGON}" {saves} traits:"{traits}"', None
    if kind == "monster":
        return f'1 profile:"{DRAGON}" traits:"{traits}"', f'{hero}, rides-large-monster"'
    models = rng.randint(1, 4) if kind == "few" else rng.randint(5, 24)
    troops = f'{models} width:{rng.randint(1, min(models, 6))} profile:"{profile}" {saves}'
    return f'{troops} traits:"{traits}"', f'{hero}"' if rng.random() < 0.6 else None


def _set_up(rng: random.Random) -> Shot:
    """Return a random shot, or raise the `Refusal` that forbids it."""
    game, is_mapped, shooter = Game(), rng.random() < 0.5, _shooter(rng)
    target, character = _target(rng)
    game.play(f'/game new land map:{is_mapped}\n/weather set "{rng.choice(WEATHERS)}"')
    apart = rng.choice((5, 7, 11, 15, 19, 23, 27))
    places = ('at:"36,8" heading:N', f'at:"36,{11 + apart}" heading:{rng.randrange(360)}')
    ours, theirs = places if is_mapped else ("", "")
    game.play(f"/unit add Shooter {shooter} {ours}\n/unit add Target {target} side:Blue {theirs}")
    if character:
        game(f"/unit add Hero {character} side:Blue with:Target")
    state, unit = game.state, game.unit("Shooter")
    enemy = game.unit("Hero" if character and rng.random() < 0.4 else "Target")
    stated = StatedShot(None if is_mapped else apart, False, None, None, apart)
    aiming = measurer_for(state, unit, enemy).aim(state, unit, enemy, _weapon(state, unit), stated)
    order = UnitShoot(unit.id, enemy.id, stated.range)
    game(order)
    return Shot(state, order, raise_if_refused(aiming))


def _weapon(state: State, unit: Unit) -> Missile | Machine:
    return state.weapons[unit.weapon or ""]


def random_shot(seed: int) -> Shot:
    """Return a legal shot by a random shooter at a random target, in random weather."""
    rng = random.Random(seed)
    while True:
        with contextlib.suppress(Refusal):
            return _set_up(rng)


def _enemy_wounds(state: State) -> int:
    return wounds_left_in(unit for unit in state.units.values() if unit.side == "Blue")


def compare(seed: int, shots: int = SHOTS) -> Comparison:
    """Roll one random shot many times, and compare its wounds with its odds."""
    (state, order, aiming), rng = random_shot(seed), random.Random(seed)
    odds = odds_of_shot(state, aiming, _weapon(state, aiming.unit))
    shown = sum(wounds for unit_id, wounds in odds.by_unit.items() if unit_id != order.unit)
    ends = (
        apply(state, order, Dice(lambda sides, _: rng.randint(1, sides)))[0] for _ in range(shots)
    )
    before = _enemy_wounds(state)
    wounds = [before - _enemy_wounds(end) for end in ends]
    # A rare wound may never be rolled, so the variance is at least the least that its mean allows.
    variance = max(statistics.variance(wounds), shown % 1 * (1 - shown % 1), 1 / shots)
    rolled = statistics.fmean(wounds)
    return Comparison(seed, shown, rolled, abs(rolled - shown) / math.sqrt(variance / shots))


def _milliseconds_for_odds(seed: int) -> float:
    state, _, aiming = random_shot(seed)
    return 1000 * seconds(lambda: odds_of_shot(state, aiming, _weapon(state, aiming.unit)))


async def shots(folder: Path) -> AsyncIterator[Figure]:
    times = [_milliseconds_for_odds(seed) for seed in range(PAIRS)]
    median = f"median {statistics.median(times):.1f} ms"
    yield Figure(f"A shot's odds, slowest of {PAIRS}", max(times), " ms", 100, detail=median)
    with ProcessPoolExecutor() as pool:
        worst = max(pool.map(compare, range(PAIRS)), key=lambda found: found.z_score)
    detail = f"seed {worst.seed}: {worst.shown:.2f} wounds shown, {worst.rolled:.2f} rolled"
    what = f"Odds of {PAIRS} random shots against {SHOTS} rolls of each, worst z-score"
    yield Figure(what, worst.z_score, at_most=HIGHEST_Z, detail=detail)
