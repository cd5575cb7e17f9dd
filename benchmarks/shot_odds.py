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
from rules.core.dice import trial_dice
from rules.core.refusal import Refusal, raise_if_refused
from rules.core.scenario import SCENARIOS
from rules.core.units import Unit
from rules.data.core import CORE, Machine, Missile
from rules.land.listing_units import AddUnit
from rules.land.measuring import StatedShot, measurer_for
from rules.land.shooting import UnitShoot
from rules.land.shot_odds import odds_of_shot
from rules.record import replace
from rules.table.new_game import NewGame
from rules.units.unit_spec import UnitSpec
from rules.weather.rolling import SetWeather

PAIRS, SHOTS = 200, 1500
# Chance alone puts the worst of 200 pairs above this about once in 700 runs.
HIGHEST_Z = 4.5
WEAPONS = (*CORE.missiles, *CORE.machines, *CORE.machines)
WEATHERS = ("Clear", "Clear", "Drizzle", "Rain Storm")
SHOOTERS_RULES = ("poison", "magical attacks", "daemon", "hatred", "killing blow")
TARGETS_RULES = ("regeneration", "flammable", "daemonic aura", "ethereal", "shield", "skirmisher")
DRAGON, HERO = "6 5 0 5 5 4 3 4 7", "4 5 3 4 4 2 5 3 9"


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


def _shooter(rng: random.Random) -> UnitSpec:
    weapon, skill = rng.choice(WEAPONS), rng.choice(("2", "3", "3", "4", "D6"))
    return UnitSpec(
        models=3 if weapon in CORE.machines else rng.randint(1, 12),
        profile=f"4 3 {skill} {rng.choice(('3', '4', 'D6'))} 3 1 3 1 7",
        traits=_some(rng, SHOOTERS_RULES, "unbreakable"),
        weapon=weapon,
        champion="4 3 5 3 3 1 3 1 7" if rng.random() < 0.3 else None,
    )


def _target(rng: random.Random) -> tuple[UnitSpec, UnitSpec | None]:
    """Return a random target, and any character who is with it."""
    kind = rng.choice(("regiment", "regiment", "few", "rider", "monster"))
    toughness, wounds = rng.choice(("3", "3", "4", "5", "D6")), rng.choice((1, 1, 2, 3))
    profile = f"4 3 3 3 {toughness} {wounds} 3 1 7"
    saves = UnitSpec(side="Blue", armour=rng.choice((None, 5, 3)), ward=rng.choice((None, None, 5)))
    large = ["large-monster"] if kind in ("rider", "monster") else []
    unit = replace(saves, models=1, traits=_some(rng, TARGETS_RULES, "unbreakable", *large))
    hero = replace(saves, models=1, profile=HERO, traits="character, unbreakable", joined="Target")
    if kind == "rider":
        return replace(unit, profile=f"{profile} {DRAGON}"), None
    if kind == "monster":
        return replace(unit, profile=DRAGON), replace(hero, traits="character, rides-large-monster")
    models = rng.randint(1, 4) if kind == "few" else rng.randint(5, 24)
    unit = replace(unit, models=models, profile=profile, width=rng.randint(1, min(models, 6)))
    return unit, hero if rng.random() < 0.6 else None


def _set_up(rng: random.Random) -> Shot:
    """Return a random shot, or raise the `Refusal` that forbids it."""
    is_mapped, apart = rng.random() < 0.5, rng.choice((5, 7, 11, 15, 19, 23, 27))
    spec, hero = _target(rng)
    shooter, target = AddUnit("Shooter", _shooter(rng)), AddUnit("Target", spec)
    if is_mapped:
        shooter = replace(shooter, at="36,8", heading="N")
        target = replace(target, at=f"36,{11 + apart}", heading=str(rng.randrange(360)))
    state, new_game = State(), NewGame(SCENARIOS["land"], map=is_mapped)
    characters = [AddUnit("Hero", hero)] if hero else []
    for order in (new_game, SetWeather(rng.choice(WEATHERS)), shooter, target, *characters):
        state, _ = apply(state, order, trial_dice())
    unit, *enemies = state.units.values()
    enemy = rng.choice(enemies)
    stated = StatedShot(None if is_mapped else apart, False, None, None, apart)
    aiming = measurer_for(state, unit, enemy).aim(state, unit, enemy, _weapon(state, unit), stated)
    shot = UnitShoot(unit.id, enemy.id, stated.range)
    apply(state, shot, trial_dice())
    return Shot(state, shot, raise_if_refused(aiming))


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
