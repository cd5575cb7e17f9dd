"""The true odds of a shot, for the panel and the computer, from the numbers that its dice use.

A war machine's odds come from following its shot through every roll of its own dice.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import gap
from rules.combat.attack_numbers import Attack, chance_to_hit, hit_numbers
from rules.combat.chances import Chances, added, mean
from rules.combat.hit_odds import (
    Attacks,
    Victim,
    mean_wounds_by_id,
    victims_in,
    with_every_roll,
    wounds_taken,
)
from rules.combat.missile_fire import (
    Aiming,
    characteristics_to_roll,
    machine_attack,
    plan_volley,
    shooting_weather_odds,
)
from rules.combat.shots_at_characters import unit_shot_at
from rules.combat.war_machines import AnyFlight, Misfire, ShotParameters, every_flight
from rules.combat.wounds import wounds_to_destroy
from rules.core.dice import d6_chance
from rules.core.pieces import Section
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import Machine, Missile
from rules.fire.spreading import needs_to_catch
from rules.land.shooting import line_of_shot
from rules.land.war_machines import (
    LineOfFire,
    Struck,
    could_light,
    shot_area,
    shot_parameters,
    units_struck,
)
from rules.record import replace
from rules.weather.shooting import permission_to_shoot

WoundsById = dict[int, float]  # the wounds that each unit takes on average


class ShotOdds(NamedTuple):
    """What a shot does on average, with the weather's test, misses and misfires counted."""

    wounds: float  # on the target, with its characters and its rider or monster
    by_unit: WoundsById  # for every unit that it may hit, friends included
    alight: float  # the chance of setting the target alight, if that is terrain
    weather_needs: int | None  # the score for the weather's test, if one is still to be rolled


def odds_of_shot(state: State, aiming: Aiming, weapon: Missile | Machine) -> ShotOdds:
    """Return a shot's odds. No unit is counted as losing more wounds than it has."""
    if isinstance(aiming.target, Unit):
        aiming = aiming._replace(target=unit_shot_at(state, aiming.target, weapon))
    target, permission = aiming.target, permission_to_shoot(state, weapon, aiming.range)
    fires, needs = shooting_weather_odds(state, permission, aiming.unit)
    by_unit: WoundsById = defaultdict(float)
    reaches = 0.0
    for shooter, chance in with_every_roll(aiming.unit, *characteristics_to_roll(weapon)):
        rolled = aiming._replace(unit=shooter)
        wounds, hits_terrain = (
            _machine_odds(state, rolled, weapon)
            if isinstance(weapon, Machine)
            else _small_arms_odds(state, rolled, weapon)
        )
        reaches += fires * chance * hits_terrain
        for unit_id, amount in wounds.items():
            by_unit[unit_id] += fires * chance * amount
    if isinstance(target, Section):
        catches = float(d6_chance(needs_to_catch(state, target.category)))
        return ShotOdds(0, dict(by_unit), reaches * catches, needs)
    on_target = (
        amount
        for unit_id, amount in by_unit.items()
        if target.id in (unit_id, state.units[unit_id].joined)
    )
    return ShotOdds(sum(on_target), dict(by_unit), 0, needs)


def _small_arms_odds(state: State, aiming: Aiming, weapon: Missile) -> tuple[WoundsById, float]:
    """Return a volley's wounds, and its chance to hit a target that is terrain."""
    volley = plan_volley(state, aiming, weapon)
    if isinstance(aiming.target, Unit):
        return mean_wounds_by_id(state, aiming.target, volley.groups), 0
    misses = (
        (1 - chance_to_hit(hit_numbers(state, attack, None))) ** number
        for number, attack in volley.groups
    )
    return {}, 1 - math.prod(misses)


def _machine_odds(state: State, aiming: Aiming, machine: Machine) -> tuple[WoundsById, float]:
    """Return a war machine's wounds, and its chance to reach a target that is terrain."""
    line = line_of_shot(state, aiming)
    shot = shot_parameters(aiming, machine, line)
    # Units that it cannot reach are left out, so that their moves do not empty the caches.
    spread = _spread_of(shot, line._replace(blocks=()))
    line = line._replace(blocks=tuple(b for b in line.blocks if not gap(spread.ground, b.shape)))
    falls = _every_fall(shot, line, aiming.target.id, machine_attack(aiming.unit, machine))
    by_unit: WoundsById = defaultdict(float)
    for struck, chance in falls.items():
        for unit_id, amount in _wounds_from(state, struck):
            by_unit[unit_id] += chance * amount
    return by_unit, spread.reaches


class Spread(NamedTuple):
    """Everywhere that a machine's shot may go."""

    areas: Sequence[tuple[AnyFlight, BaseGeometry, float]]  # each flight's ground and its chance
    ground: BaseGeometry  # covers all of those areas
    reaches: float  # the chance that it comes near enough to the target to set it alight


@lru_cache(maxsize=128)
def _spread_of(shot: ShotParameters, line: LineOfFire) -> Spread:
    areas = [
        (flight, shot_area(flight, line), chance)
        for flight, chance in every_flight(shot).items()
        if not isinstance(flight, Misfire)
    ]
    ground = shapely.GeometryCollection([area for _, area, _ in areas]).convex_hull
    near = (chance for _, area, chance in areas if could_light(area, line, line.target_shape))
    return Spread(areas, ground, sum(near))


@lru_cache(maxsize=512)
def _every_fall(
    shot: ShotParameters, line: LineOfFire, target_id: int, attack: Attack
) -> dict[Struck, float]:
    """Return the chance of each set of hits that a machine's shot may put on a unit."""
    falls: dict[Struck, float] = defaultdict(float)
    for flight, area, chance in _spread_of(shot, line._replace(blocks=())).areas:
        for struck in units_struck(flight, line, area, target_id, attack):
            falls[struck] += chance
    return falls


def _wounds_from(state: State, struck: Struck) -> Iterator[tuple[int, float]]:
    """Yield the id and the mean wounds of each victim of a machine's hits on one unit."""
    unit, groups = struck.unit, [Attacks(hits.number, hits.attack) for hits in struck.groups]
    for victim in victims_in(state, unit, struck.is_shared):
        if struck.pierces:
            yield from _bolt_wounds(state, unit, victim, groups)
            continue
        total: Chances = {0: 1}
        for group in groups:
            wounds = wounds_taken(state, unit, victim, [group])
            total = added(total, wounds, wounds_to_destroy(victim.unit))
        yield victim.unit.id, mean(total)


def _bolt_wounds(
    state: State, unit: Unit, victim: Victim, ranks: Sequence[Attacks]
) -> Iterator[tuple[int, float]]:
    """Yield the mean wounds of a bolt on this victim, and on the ranks behind if it kills."""
    hit = victim.unit
    for wounds, chance in wounds_taken(state, unit, victim, ranks[:1]).items():
        yield hit.id, chance * wounds
        if hit is unit:
            rest = _left_after_a_kill(unit, wounds)
        else:
            rest = unit if wounds == wounds_to_destroy(hit) else None
        if rest:
            yield rest.id, chance * _wounds_behind(state, rest, ranks[1:])


def _wounds_behind(state: State, unit: Unit, ranks: Sequence[Attacks]) -> float:
    """Return the mean wounds from a bolt that goes on into these ranks for as long as it kills."""
    total, standing = 0.0, {unit: 1.0}
    for rank in ranks:
        reached, standing = standing, defaultdict(float)
        for troops, share in reached.items():
            for wounds, chance in wounds_taken(state, troops, Victim(troops, 1), [rank]).items():
                total += share * chance * wounds
                if rest := _left_after_a_kill(troops, wounds):
                    standing[rest] += share * chance
    return total


def _left_after_a_kill(unit: Unit, wounds: int) -> Unit | None:
    """Return a unit after these wounds, or None unless they slay some of it and leave the rest."""
    fallen, odd = divmod(unit.wounded + wounds, unit.profile.wounds)
    is_thinned = 0 < fallen < unit.models
    return replace(unit, models=unit.models - fallen, wounded=odd) if is_thinned else None
