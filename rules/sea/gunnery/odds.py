"""A shot's exact chances. Tests hold them to what the resolver does with every roll of the dice."""

import math
from fractions import Fraction
from functools import lru_cache, partial

from icepool import Die, coin, d3, d6

from rules.combat.war_machines import Laying
from rules.combat.wounds import IMPOSSIBLE
from rules.core.dice import ARTILLERY_FACES, CLOCK_HOURS, SCATTER_ON_TARGET, chance
from rules.core.pieces import Section, Ship
from rules.core.state import State
from rules.data.core import CORE, Damage
from rules.fire.spreading import needs_to_catch
from rules.record import Record
from rules.sea.damage import after_hit
from rules.sea.gunnery.aiming import Shot
from rules.sea.ship_fires import can_burn

THROWS = [face for face in ARTILLERY_FACES if face]
DAMAGE: dict[Damage, Die[int]] = {"1": Die([1]), "D3": d3, "D6": d6}

# The wounds left on the hull or on each mast, and whether a flaming shot has wounded.
Outcome = tuple[tuple[int, ...], bool]


class Odds(Record):
    wounds: Fraction  # expected, counting none that would be wasted
    cripple: Fraction  # or worse
    sink: Fraction
    mast: Fraction  # at least one comes down
    dismast: Fraction
    alight: Fraction


class Salvo(Record):
    """One gun's chances, with the geometry worked out of them so that like guns are equal."""

    fires: Fraction  # and hits, unless it is a volley gun
    hail: bool
    wound_needs: int
    damage: Damage
    flaming: bool


def odds_of(state: State, shot: Shot) -> Odds:
    target, at_mast = shot.target, shot.aim == "mast"
    zero = Fraction(0)
    if isinstance(target, Section):
        all_miss = math.prod(1 - salvo_of(laying).fires for laying in shot.guns.values())
        catches = chance(needs_to_catch(state, target.category))
        return Odds(zero, zero, zero, zero, zero, (1 - all_miss) * catches)
    before = target.masts if at_mast and isinstance(target, Ship) else (target.wounds,)
    after = _outcomes(before, tuple(map(salvo_of, shot.guns.values())))
    wounds = sum(((sum(before) - sum(left)) * share for (left, _), share in after), zero)
    gone = sum((share for (left, _), share in after if not any(left)), zero)
    if not isinstance(target, Ship):
        return Odds(wounds, zero, gone, zero, zero, zero)
    lit = sum((share for (left, lit), share in after if lit and (at_mast or any(left))), zero)
    alight = lit if can_burn(target) else zero
    if at_mast:
        felled = sum((share for (left, _), share in after if left.count(0) > before.count(0)), zero)
        return Odds(wounds, zero, zero, felled, gone, alight)
    crippled = sum(
        (share for (left, _), share in after if left[0] <= target.hull.crippled_at), zero
    )
    return Odds(wounds, zero if target.crippled else crippled, gone, zero, zero, alight)


def worth(shot: Shot) -> float:
    return sum(map(expected_wounds, shot.guns.values()))


def expected_wounds(laying: Laying) -> float:
    """One gun's, counting any that would be wasted: quick enough to rank many shots by.

    Terrain has no wounds, so there it is the chance of a hit.
    """
    salvo = salvo_of(laying)
    return _mean(salvo) if laying.wound_needs else float(salvo.fires)


def chance_to_hit(laying: Laying) -> Fraction:
    """One gun's chance of a hit, once the weather has let it fire."""
    method, faces = laying.machine.method, len(ARTILLERY_FACES)
    if laying.by_skill:
        return math.prod(map(chance, laying.scores_to_hit), start=Fraction(1))
    if laying.point_blank:
        return Fraction(1)
    if method == "volley":
        return Fraction(len(THROWS), faces)
    if method == "lob":
        hours = range(1, CLOCK_HOURS + 1)
        near_enough = sum(laying.lie.holds(throw, hour) for throw in THROWS for hour in hours)
        on_target = chance(SCATTER_ON_TARGET)
        return (on_target * len(THROWS) + (1 - on_target) * near_enough / CLOCK_HOURS) / faces
    landings = [laying.guess + throw for throw in THROWS]
    if method == "jet":
        flame = CORE.gunnery.jet_flame
        return Fraction(sum(laying.crosses(each, each + flame) for each in landings), faces)
    bounces = [face or 0 for face in ARTILLERY_FACES]
    hits = sum(laying.crosses(each, each + bounce) for each in landings for bounce in bounces)
    return Fraction(hits, faces * faces)


@lru_cache(maxsize=1024)
def salvo_of(laying: Laying) -> Salvo:
    fires = chance(laying.weather_needs or 1) * chance_to_hit(laying)
    hail = laying.machine.method == "volley" and not laying.by_skill
    return Salvo(
        fires, hail, laying.wound_needs or IMPOSSIBLE, laying.machine.wounds, laying.flaming
    )


@lru_cache(maxsize=1024)
def damage_of(salvo: Salvo) -> Die[int]:
    hits = coin(salvo.fires) * (Die(THROWS) if salvo.hail else 1)
    return hits @ ((d6 >= salvo.wound_needs) * DAMAGE[salvo.damage])


@lru_cache(maxsize=1024)
def _mean(salvo: Salvo) -> float:
    return float(damage_of(salvo).mean())


@lru_cache(maxsize=256)
def _outcomes(wounds: tuple[int, ...], salvos: tuple[Salvo, ...]) -> list[tuple[Outcome, Fraction]]:
    outcomes: Die[Outcome] = Die([(wounds, False)])
    for salvo in salvos:
        outcomes = outcomes.map(partial(_struck, salvo.flaming), damage_of(salvo), star=False)
    return list(zip(outcomes.outcomes(), outcomes.probabilities(), strict=True))


def _struck(flaming: bool, outcome: Outcome, damage: int) -> Outcome:
    wounds, lit = outcome
    return after_hit(wounds, damage), lit or (flaming and damage > 0 and any(wounds))
