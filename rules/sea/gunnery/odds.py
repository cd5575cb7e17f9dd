"""The exact odds of a broadside. Tests compare them with firing it on every possible roll."""

import math
from fractions import Fraction
from functools import lru_cache, partial

from icepool import Die, coin, d3, d6

from rules.combat.attack_numbers import IMPOSSIBLE
from rules.combat.war_machines import ShotParameters
from rules.core.dice import ARTILLERY_FACES, CLOCK_HOURS, SCATTER_ON_TARGET, d6_chance
from rules.core.pieces import Section, Ship
from rules.core.state import State
from rules.data.core import CORE, Damage
from rules.fire.spreading import needs_to_catch
from rules.record import Record
from rules.sea.damage import wounds_after_hit
from rules.sea.gunnery.aiming import Shot
from rules.sea.ship_fires import can_burn

ZERO = Fraction(0)
ARTILLERY_NUMBERS = [face for face in ARTILLERY_FACES if face]
DAMAGE: dict[Damage, Die[int]] = {"1": Die([1]), "D3": d3, "D6": d6}

# The wounds left on the hull or on each mast, and whether a flaming shot has wounded.
Outcome = tuple[tuple[int, ...], bool]


class Odds(Record):
    """A broadside's expected wounds, and the chance of each of its results."""

    wounds: Fraction = ZERO  # expected, counting none that would be wasted
    cripple: Fraction = ZERO  # or worse
    sink: Fraction = ZERO
    mast: Fraction = ZERO  # at least one comes down
    dismast: Fraction = ZERO
    alight: Fraction = ZERO


class GunOdds(Record):
    """One gun's chances. It holds no geometry, so that like guns are equal and share a cache."""

    hit_chance: Fraction  # the chance that it fires and hits
    hail: bool  # it scores an artillery die of hits, as an organ gun does, instead of one
    wound_needs: int
    damage: Damage
    flaming: bool


def odds_of(state: State, shot: Shot) -> Odds:
    """Return the exact chances of each result of a broadside."""
    target, at_mast = shot.target, shot.aim == "mast"
    guns = tuple(map(gun_odds_of, shot.guns.values()))
    if isinstance(target, Section):
        all_miss = math.prod(1 - gun.hit_chance for gun in guns)
        return Odds(alight=(1 - all_miss) * d6_chance(needs_to_catch(state, target.category)))
    before = target.masts if at_mast and isinstance(target, Ship) else (target.wounds,)
    wounds = destroyed = alight = mast_falls = crippled = ZERO
    for (left, ignited), probability in _outcomes(before, guns):
        wounds += (sum(before) - sum(left)) * probability
        if not any(left):
            destroyed += probability
        if not isinstance(target, Ship):
            continue
        still_afloat = at_mast or any(left)
        if ignited and still_afloat and can_burn(target):
            alight += probability
        if left.count(0) > before.count(0):
            mast_falls += probability
        if left[0] <= target.hull.crippled_at and not target.crippled:
            crippled += probability
    if at_mast:
        return Odds(wounds, mast=mast_falls, dismast=destroyed, alight=alight)
    return Odds(wounds, cripple=crippled, sink=destroyed, alight=alight)


def expected_broadside_wounds(shot: Shot) -> float:
    """Return the wounds that a broadside is expected to cause, as a quick way to rank shots."""
    return sum(map(expected_wounds, shot.guns.values()))


def expected_wounds(aimed: ShotParameters) -> float:
    """Return one gun's mean wounds, including any beyond what the target has left.

    Terrain has no wounds, so for terrain this is the chance of a hit.
    """
    gun = gun_odds_of(aimed)
    return _mean_damage(gun) if aimed.wound_needs else float(gun.hit_chance)


def chance_to_hit(aimed: ShotParameters) -> Fraction:
    """Return one gun's chance of a hit, once the weather has let it fire."""
    method, faces = aimed.machine.method, len(ARTILLERY_FACES)
    if aimed.by_skill:
        return math.prod(map(d6_chance, aimed.scores_to_hit), start=Fraction(1))
    if aimed.point_blank:
        return Fraction(1)
    if method == "volley":
        return Fraction(len(ARTILLERY_NUMBERS), faces)
    if method == "lob":
        hours = range(1, CLOCK_HOURS + 1)
        near_enough = sum(
            aimed.geometry.holds(throw, hour) for throw in ARTILLERY_NUMBERS for hour in hours
        )
        on_target = d6_chance(SCATTER_ON_TARGET)
        return (
            on_target * len(ARTILLERY_NUMBERS) + (1 - on_target) * near_enough / CLOCK_HOURS
        ) / faces
    landings = [aimed.guess + throw for throw in ARTILLERY_NUMBERS]
    if method == "jet":
        flame = CORE.gunnery.jet_flame
        return Fraction(sum(aimed.crosses(start, start + flame) for start in landings), faces)
    bounces = [face or 0 for face in ARTILLERY_FACES]
    hits = sum(aimed.crosses(start, start + bounce) for start in landings for bounce in bounces)
    return Fraction(hits, faces * faces)


@lru_cache(maxsize=1024)
def gun_odds_of(aimed: ShotParameters) -> GunOdds:
    """Return a gun's chance to fire and hit, with its score to wound and its damage."""
    fires = d6_chance(aimed.weather_needs or 1) * chance_to_hit(aimed)
    hail = aimed.machine.method == "volley" and not aimed.by_skill
    return GunOdds(
        fires, hail, aimed.wound_needs or IMPOSSIBLE, aimed.machine.wounds, aimed.flaming
    )


@lru_cache(maxsize=1024)
def damage_distribution(gun: GunOdds) -> Die[int]:
    """Return the distribution of the wounds that one gun causes."""
    hits = coin(gun.hit_chance) * (Die(ARTILLERY_NUMBERS) if gun.hail else 1)
    # In icepool, `a @ b` rolls `a`, and then sums that many rolls of `b`.
    return hits @ ((d6 >= gun.wound_needs) * DAMAGE[gun.damage])


@lru_cache(maxsize=1024)
def _mean_damage(gun: GunOdds) -> float:
    return float(damage_distribution(gun).mean())


@lru_cache(maxsize=256)
def _outcomes(wounds: tuple[int, ...], guns: tuple[GunOdds, ...]) -> list[tuple[Outcome, Fraction]]:
    """Return each outcome of firing these guns in order, with its probability."""
    outcomes: Die[Outcome] = Die([(wounds, False)])
    for gun in guns:
        outcomes = outcomes.map(
            partial(_outcome_after_damage, gun.flaming), damage_distribution(gun), star=False
        )
    return list(zip(outcomes.outcomes(), outcomes.probabilities(), strict=True))


def _outcome_after_damage(flaming: bool, outcome: Outcome, damage: int) -> Outcome:
    wounds, ignited = outcome
    return wounds_after_hit(wounds, damage), ignited or (flaming and damage > 0 and any(wounds))
