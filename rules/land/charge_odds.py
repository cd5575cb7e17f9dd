"""The chance that a charge arrives, from the same numbers that `resolve_charge` rolls against."""

from collections import defaultdict
from typing import NamedTuple

from rules.board.forced_moves import bearing_from, flight_end
from rules.board.shapes import TABLE, inner_footprint
from rules.combat.chances import Chances
from rules.combat.charge_weather import chance_of_weather_allowing
from rules.combat.fear import fear_test_due
from rules.combat.hit_odds import victims_in, with_every_roll, wounds_taken
from rules.combat.leadership_numbers import leadership_numbers
from rules.combat.missile_fire import Aiming, characteristics_to_roll, plan_volley
from rules.combat.panic import are_heavy_losses, is_exempt_from_panic
from rules.combat.running import flight_chances
from rules.combat.shooting_weather import shooting_weather_odds
from rules.combat.wounds import rider_of
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import Missile
from rules.data.special_rules import TestKind
from rules.land.charges import (
    Approach,
    causes_panic,
    choose_reaction,
    is_within_reach,
    possible_reaches,
    shot_at_charger,
    weather_distance,
)
from rules.weather.shooting import permission_to_shoot


class ChargeChances(NamedTuple):
    """How a charge is likely to end, before any fight."""

    contact: float
    catches: float  # the chance that the target flees and is run down by the charger
    afraid: float  # given contact, the chance that the target then hits only on 6s
    # Those of "weather", "fear", "terror", "flank panic" and "stand and shoot" that come first.
    tests: tuple[str, ...]
    wounds_on_the_way: Chances  # given contact, the charger's wounds from a stand and shoot


def charge_chances(state: State, approach: Approach) -> ChargeChances:
    """Return the chances of a charge's outcomes, with its tests and the target's reaction."""
    ways = [
        (chance, _chances_with_reach(state, approach, reach))
        for reach, chance in possible_reaches(approach.unit)
    ]
    contact = sum(chance * way.contact for chance, way in ways)
    wounds: Chances = defaultdict(float)
    for chance, way in ways:
        for taken, share in way.wounds_on_the_way.items() if way.contact else ():
            wounds[taken] += chance * way.contact * share / contact
    return ChargeChances(
        contact,
        sum(chance * way.catches for chance, way in ways),
        max(way.afraid for _, way in ways),
        tuple(dict.fromkeys(test for _, way in ways for test in way.tests)),
        wounds,
    )


def _chances_with_reach(state: State, approach: Approach, own_reach: int) -> ChargeChances:
    unit, target = approach.unit, approach.target
    sets_off, is_tested = 1.0, False
    if not unit.this_turn.magic_move:  # the weather does not hinder a spell's move
        distance = weather_distance(approach)
        sets_off, is_tested = chance_of_weather_allowing(state, unit, distance, own_reach)
    tests = ["weather"] if is_tested else []
    if not sets_off:
        return ChargeChances(0, 0, 0, tuple(tests), {})
    if due := fear_test_due(state, unit, target, "charging"):
        sets_off *= _chance_to_pass(state, unit, due.kind)
        tests.append(due.kind)
    reach = max(approach.reach(own_reach), approach.distance or 0)
    reaction = choose_reaction(state, approach, reach)
    stands, afraid, going_on = float(reaction != "flee"), 0.0, {0: 1.0}
    if stands and causes_panic(state, approach) and not is_exempt_from_panic(state, target, unit):
        stands *= _chance_to_pass(state, target, "panic")
        tests.append("flank panic")
    if stands and (due := fear_test_due(state, target, unit, "charged")):
        passes = _chance_to_pass(state, target, due.kind)
        stands, afraid = (stands * passes, 0) if due.failure == "flees" else (stands, 1 - passes)
        tests.append(due.kind)
    if reaction == "shoot" and (shot := shot_at_charger(state, approach, reach)):
        going_on = _chances_to_go_on(state, unit, shot[0], shot[2])
        tests.append("stand and shoot")
    caught = _chance_to_catch(state, approach, reach) if stands < 1 else 0
    goes_on = sum(going_on.values())
    return ChargeChances(
        sets_off * stands * goes_on,
        sets_off * (1 - stands) * caught,
        afraid,
        tuple(tests),
        {wounds: chance / goes_on for wounds, chance in going_on.items() if chance},
    )


def _chance_to_pass(state: State, unit: Unit, kind: TestKind) -> float:
    return sum(
        chance * leadership_numbers(state, rolled, kind).chance
        for rolled, chance in with_every_roll(unit, "leadership")
    )


def _chances_to_go_on(state: State, unit: Unit, aiming: Aiming, weapon: Missile) -> Chances:
    """Return the chance that a charger takes each number of wounds from a volley, and comes on.

    A rider and his monster are taken to come through unhurt.
    """
    if rider_of(state, unit):
        return {0: 1}
    permission = permission_to_shoot(state, weapon, aiming.range)
    fires, _ = shooting_weather_odds(state, permission, aiming.unit)
    panics = (
        0
        if is_exempt_from_panic(state, unit, aiming.unit)
        else 1 - _chance_to_pass(state, unit, "panic")
    )
    troops, found = next(victims_in(state, unit)), defaultdict(float, {0: 1 - fires})
    for shooter, chance in with_every_roll(aiming.unit, *characteristics_to_roll(weapon)):
        volley = plan_volley(state, aiming._replace(unit=shooter), weapon)
        for wounds, share in wounds_taken(state, unit, troops, volley.groups).items():
            fallen = (unit.wounded + wounds) // unit.wounds_each
            if fallen < unit.models:
                stays = 1 - panics if are_heavy_losses(unit, fallen) else 1
                found[wounds] += fires * chance * share * stays
    return found


def _chance_to_catch(state: State, approach: Approach, reach: float) -> float:
    """Return the chance that a fleeing target ends in the charger's reach, and on the table."""
    return sum(
        chance
        for fled, chance in flight_chances(state, approach.target).items()
        if is_within_reach(approach, fled, reach) and not _leaves_table(state, approach, fled)
    )


def _leaves_table(state: State, approach: Approach, fled: int) -> bool:
    unit, target = approach.unit, approach.target
    if not (unit.pose and target.pose):
        return False
    end = flight_end(state, target, bearing_from(unit, target), fled)
    return not TABLE.covers(inner_footprint(target, end))
