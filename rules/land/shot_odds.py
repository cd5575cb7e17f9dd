"""The true odds of a shot, for the panel and the computer, from the numbers that its dice use."""

import math
from collections import defaultdict
from typing import NamedTuple

from rules.combat.attack_numbers import chance_to_hit, hit_numbers
from rules.combat.hit_odds import mean_wounds_by_id, with_every_roll
from rules.combat.missile_fire import Aiming, chance_in_range, characteristics_to_roll, plan_volley
from rules.combat.shooting_weather import shooting_weather_odds
from rules.combat.shots_at_characters import unit_shot_at
from rules.combat.spells_on_shots import chance_to_fire
from rules.core.dice import d6_chance
from rules.core.pieces import Section
from rules.core.state import State
from rules.core.state_cache import cached_per_state
from rules.core.units import Unit
from rules.data.core import Machine, Missile
from rules.fire.spreading import needs_to_catch
from rules.land.machine_odds import WoundsById, better_grapeshot, machine_odds, wounds_on
from rules.land.shooting import line_of_shot
from rules.weather.shooting import permission_to_shoot


class ShotOdds(NamedTuple):
    """What a shot does on average, with the weather's test, misses and misfires counted."""

    wounds: float  # on the target, with its characters and its rider or monster
    by_unit: WoundsById  # for every unit that it may hit, friends included
    alight: float  # the chance of setting the target alight, if that is terrain
    weather_needs: int | None  # the score for the weather's test, if one is still to be rolled
    is_grapeshot: bool = False


@cached_per_state
def odds_of_shot(state: State, aiming: Aiming, weapon: Missile | Machine) -> ShotOdds:
    """Return a shot's odds. No unit is counted as losing more wounds than it has."""
    if isinstance(aiming.target, Unit):
        aiming = aiming._replace(target=unit_shot_at(state, aiming.target, weapon))
    target, permission = aiming.target, permission_to_shoot(state, weapon, aiming.range)
    fires, needs = shooting_weather_odds(state, permission, aiming.unit)
    fires *= chance_in_range(weapon, aiming.range) * chance_to_fire(aiming.unit, weapon)
    grapeshot = None
    if isinstance(weapon, Machine):
        grapeshot = better_grapeshot(state, aiming, weapon, line_of_shot(state, aiming))
    weapon = grapeshot or weapon
    by_unit: WoundsById = defaultdict(float)
    reaches = 0.0
    for shooter, chance in with_every_roll(aiming.unit, *characteristics_to_roll(weapon)):
        rolled = aiming._replace(unit=shooter)
        if isinstance(weapon, Machine):
            wounds, hits_terrain = machine_odds(state, rolled, weapon, line_of_shot(state, rolled))
        else:
            wounds, hits_terrain = _small_arms_odds(state, rolled, weapon)
        reaches += fires * chance * hits_terrain
        for unit_id, amount in wounds.items():
            by_unit[unit_id] += fires * chance * amount
    if isinstance(target, Section):
        catches = float(d6_chance(needs_to_catch(state, target.category)))
        return ShotOdds(0, dict(by_unit), reaches * catches, needs)
    return ShotOdds(wounds_on(state, target.id, by_unit), dict(by_unit), 0, needs, bool(grapeshot))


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
