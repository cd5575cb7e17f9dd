"""What one unit's blows, shots and spells do to another on open ground, by the real rules.

The results are kept from order to order. They depend only on their arguments, which leave out
where a unit stands and what it has done, so a full cache changes the speed and nothing else.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rules.ai.land.boxes import Floats
from rules.combat.attack_numbers import amount_chances
from rules.combat.chances import mean
from rules.combat.fear import fear_test_due, is_frightened_by
from rules.combat.missile_fire import Aiming, why_shot_impossible
from rules.combat.round_plan import RoundPlan
from rules.core.pieces import History, Section, Side, UnitTurn
from rules.core.state import State, Weather
from rules.core.units import Unit
from rules.data.core import Machine, Missile
from rules.data.special_rules import Spell
from rules.land.charge_forecast import fight_after_charge
from rules.land.charges import Approach
from rules.land.shot_odds import odds_of_shot
from rules.land.wound_values import points_per_wound
from rules.magic.aiming import Aim
from rules.magic.kinds import kind_of
from rules.magic.kinds.hits import HitsOnOneTarget
from rules.record import replace
from rules.units.effects import with_living_characters
from rules.weather.shooting import permission_to_shoot

KEPT = 4096  # results of each kind: enough for the pairs in a few large games
RANKS_THAT_MATTER = 5  # models behind these neither strike nor are likely to be under a template
JET_RANGES = (0.1, 0.25, 0.8, 1)  # shares of its range at which a flame cannon is tried

Troops = tuple[Unit, ...]  # a unit and then its characters, with no place and no history


def troops_of(state: State, unit: Unit) -> Troops:
    """Return a unit and its characters without the details that a match-up ignores."""
    return tuple(_plain(member) for member in with_living_characters(state, unit))


def _plain(unit: Unit) -> Unit:
    return replace(
        unit,
        id=0,
        name="",
        side="Red",
        owner=None,
        models=min(unit.models, unit.files * RANKS_THAT_MATTER),
        width=unit.files,
        starting_models=0,
        wounded=0,
        fleeing=False,
        front=None,
        position="ground",
        inside=None,
        beside=(),
        joined=None,
        contacts=(),
        this_turn=UnitTurn(),
        last_round=None,
        pursued_in=None,
        last_pursuit=None,
        charge_distance=None,
        chose_to_flee_in=None,
        jammed_through=None,
        captured_standards=(),
        reaction=None,
        pursues=True,
        history=History(),
    )


def _meeting(
    ours: Troops, theirs: Troops, weather: Weather | None = None
) -> tuple[State, Unit, Unit]:
    """Return a game that holds only these troops, and each side's unit in it."""
    units: dict[int, Unit] = {}
    sides: dict[Side, Troops] = {"Red": ours, "Blue": theirs}
    for side, troops in sides.items():
        host = len(units) + 1
        for key, unit in enumerate(troops, host):
            joined = host if key != host else None
            units[key] = replace(unit, id=key, name=str(key), side=side, joined=joined)
    state = State("land", turn=1, weather=weather, units=units, last_id=len(units))
    return state, units[1], units[len(ours) + bool(theirs)]


class Blows(NamedTuple):
    """The wounds that a charger and its target cause on average, if all live to strike."""

    dealt: float
    taken: float
    frightens: bool  # the target fears the charger
    terrifies: bool  # and it has yet to take its one test for terror


@lru_cache(maxsize=KEPT)
def blows(charger: Troops, target: Troops) -> Blows:
    """Return the blows of the first round after a charge into the target's front."""
    state, unit, enemy = _meeting(charger, target)
    plan = RoundPlan(fight_after_charge(state, Approach(unit, enemy, None)), None)
    wounds: dict[Side, float] = {"Red": 0, "Blue": 0}
    for strike in plan.strikes:
        if (victim := plan.target(strike, plan.unhurt)) is not None:
            each = mean(amount_chances(strike.impact)) if strike.impact else strike.attacks_each
            attacks = plan.models_striking(strike, plan.unhurt) * each
            wounds[strike.host.side] += attacks * plan.numbers(strike.attack, victim).mean_wounds
    members = with_living_characters(state, unit)
    frightens = any(is_frightened_by(state, enemy, one, "fear") for one in members)
    due = fear_test_due(state, enemy, unit, "near")
    return Blows(wounds["Red"], wounds["Blue"], frightens, terrifies=bool(due))


class ByRange(NamedTuple):
    """What an attack achieves at some ranges. Between them it is taken to change evenly."""

    ranges: tuple[float, ...] = (0,)
    standing: tuple[float, ...] = (0,)
    after_moving: tuple[float, ...] = (0,)

    def at(self, gaps: Floats, moved: bool = False) -> Floats:
        return np.interp(gaps, self.ranges, self.after_moving if moved else self.standing, right=0)


@lru_cache(maxsize=KEPT)
def shots(
    shooter: Troops, weapon: Missile | Machine, target: Troops | Section, weather: Weather | None
) -> ByRange:
    """Return a unit's mean wounds on some troops, or its chance to set terrain alight."""
    state, unit, enemy = _meeting(shooter, () if isinstance(target, Section) else target, weather)
    aimed_at = replace(target, pose=None, near=()) if isinstance(target, Section) else enemy
    if not (reach := permission_to_shoot(state, weapon, None).reach):
        return ByRange()

    def result(inches: float, moved: bool) -> float:
        aiming = Aiming(unit, aimed_at, inches, moved=moved)
        if why_shot_impossible(state, aiming, unit.weapon or "", weapon):
            return 0
        odds = odds_of_shot(state, aiming, weapon)
        return odds.alight or odds.wounds

    ranges: tuple[float, ...]
    tried: tuple[float, ...]
    if isinstance(weapon, Missile):
        short = min(reach, weapon.range / 2)
        ranges, tried = (short, min(reach, short + 0.1), reach), (short, reach, reach)
    elif weapon.method == "jet":
        ranges = tried = tuple(min(reach, weapon.range * share) for share in JET_RANGES)
    else:
        middle = (weapon.min_range + reach) / 2
        ranges, tried = (weapon.min_range, reach), (middle, middle)
    found = {(at, moved): result(at, moved) for at in {*tried} for moved in (False, True)}
    return ByRange(ranges, *(tuple(found[at, moved] for at in tried) for moved in (False, True)))


@lru_cache(maxsize=KEPT)
def spell_wounds(wizard: Troops, name: str, spell: Spell, target: Troops) -> float:
    """Return the mean wounds from a spell that hits one enemy unit, or 0 for any other spell."""
    kind = kind_of(spell)
    if not isinstance(kind, HitsOnOneTarget) or spell.from_terrain:
        return 0
    state, caster, enemy = _meeting(wizard, target)
    return kind.forecast(state, Aim(caster, name, spell, enemy)).points / points_per_wound(enemy)
