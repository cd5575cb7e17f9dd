"""Seeded charges between random units, for comparing the odds shown with what the dice do."""

import math
import random
from typing import NamedTuple, get_args

from rules import apply
from rules.core.dice import Dice
from rules.core.state import State
from rules.core.units import ChallengeOrder, Face, Reaction, StrikeOrder
from rules.data.special_rules import ARMY_RULES, HAND_WEAPONS, TRAITS
from rules.land.charge_forecast import forecast_charge
from rules.land.charges import UnitCharge
from rules.land.close_combat import Fought, UnitFight
from rules.land.listing_units import AddUnit
from rules.record import replace
from rules.table.turns import EndTurn
from rules.units.unit_spec import UnitSpec
from rules.weather.rolling import SetWeather
from tests.support.joining import may_join

FULL_COMMAND = ("champion", "musician", "standard")
LEADERS = ("general", "battle standard")
RULES = [
    name
    for name, rule in TRAITS.items()
    if (rule.effects or (rule.grants and name in ARMY_RULES)) and name not in LEADERS
]


class Comparison(NamedTuple):
    what: str
    shown: float
    rolled: float
    tries: int

    @property
    def errors(self) -> float:
        """Return by how many standard errors the two differ, less one try for rounding."""
        spread = math.sqrt(max(self.shown * (1 - self.shown), 1 / self.tries) / self.tries)
        return max(0, abs(self.rolled - self.shown) - 1 / self.tries) / spread


def _profile(chance, wounds, attacks):
    skill, strength, toughness = chance.randint(2, 6), chance.randint(3, 5), chance.randint(3, 5)
    initiative, leadership = chance.randint(2, 4), chance.randint(5, 9)
    return f"4 {skill} 3 {strength} {toughness} {wounds} {initiative} {attacks} {leadership}"


def _spec(chance, side, traits, **details):
    return UnitSpec(
        side=side,
        traits=", ".join([*traits, *chance.sample(RULES, chance.randint(0, 3))]),
        armour=chance.choice([0, 6, 5, 4, 2]),
        ward=chance.choice([0, 0, 0, 5]),
        melee=chance.choice([None, chance.choice(list(HAND_WEAPONS))]),
        challenges=chance.choice(get_args(ChallengeOrder)),
        strikes=chance.choice(get_args(StrikeOrder)),
        **details,
    )


def _army(chance, side):
    """Yield the orders that list a regiment or a ridden monster, and sometimes a character."""
    if chance.random() < 0.1:
        profile = f"{_profile(chance, 2, 3)}, mount {_profile(chance, 4, 4)}"
        traits = ["character", "rides-large-monster"]
        yield AddUnit(side, _spec(chance, side, traits, profile=profile, width=1, size=5))
        return
    if chance.random() < 0.15:
        profile = f"{_profile(chance, 4, 1)}, mount {_profile(chance, 1, 1)}"
        details = {"impact": "S5", "crew_count": 2, "steed_count": 2, "width": 1, "size": 4}
        yield AddUnit(side, _spec(chance, side, ["chariot"], profile=profile, **details))
        if chance.random() < 0.3:
            passenger = _spec(chance, side, [], profile=_profile(chance, 2, 3), joined=side)
            yield AddUnit(f"{side} Hero", passenger)
        return
    wounds = chance.choice([1, 1, 1, 3])
    profile = _profile(chance, wounds, chance.randint(1, wounds))
    if wounds == 1 and chance.random() < 0.25:
        profile += f", mount {_profile(chance, 1, 1)}"
    spec = _spec(chance, side, chance.sample(FULL_COMMAND, chance.randint(0, 3)), profile=profile)
    spec = replace(
        spec,
        models=chance.randint(5, 25) // wounds,
        width=chance.randint(3, 7),
        size=wounds,
        weapon=chance.choice([None, None, None, "bow", "handgun"]),
        reaction=chance.choice([None] * 8 + list(get_args(Reaction))),
    )
    yield AddUnit(side, spec)
    if chance.random() < 0.5:
        traits, profile = chance.sample(LEADERS, chance.randint(0, 1)), _profile(chance, 2, 3)
        hero = _spec(chance, side, traits, profile=profile, joined=side)
        if may_join(hero, spec):
            yield AddUnit(f"{side} Hero", hero)


def random_charge(seed: int) -> tuple[State, UnitFight]:
    """Return a game with two random units, and the order for one to charge and fight the other."""
    chance, state = random.Random(seed), State()
    weather = SetWeather(chance.choice(["Clear", "Clear", "Humid", "Drizzle"]))
    for order in (*_army(chance, "Red"), *_army(chance, "Blue"), weather, EndTurn()):
        state, _ = apply(state, order, Dice(lambda sides, index: 2))  # so that nobody is stupid
    face = chance.choice(["front", "front", *get_args(Face)])
    return state, UnitFight("Red", "Blue", True, distance=chance.choice([3, 7]), face=face)


def _dice(chance):
    return Dice(lambda sides, index: chance.randint(1, sides))


def compare_odds(seed, tries):
    """Return the chances to arrive, to win and to break, as they are shown and as they come up."""
    (state, order), chance = random_charge(seed), random.Random(seed)
    approach = UnitCharge("Red", "Blue", None, order.distance, order.face).approach(state)
    forecast = forecast_charge(state, approach)
    names = {"Blue", "Blue Hero"}
    arrived = won = broken = 0
    for _ in range(tries):
        after, events = apply(state, order, _dice(chance))
        for fight in (event.fight for event in events if isinstance(event, Fought)):
            arrived += 1
            won += fight.margin > 0
            gone = not any(unit.models for unit in after.units.values() if unit.name in names)
            tests = [test for test in fight.break_tests if test.unit in names][:1]
            failed = any(test.broke or (test.test and not test.test.passed) for test in tests)
            broken += failed or (gone and not any(test.crumbled for test in tests))
    return [
        Comparison("arrives", forecast.arrives, arrived / tries, tries),
        Comparison("wins", forecast.wins, won / tries, tries),
        Comparison("breaks", forecast.breaks, broken / tries, tries),
    ]
