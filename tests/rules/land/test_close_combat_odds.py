"""A fight between formed units, against an enumeration made from the rules' words alone.

Six dice decide a break, a flight and a pursuit, so there are too many throws to try. Each roll is
tried on both sides of its threshold instead, standing for all the throws on that side.
"""

import itertools
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

import pytest

from rules import Dice, State, apply
from rules.land.close_combat import UnitFight
from rules.land.listing_units import AddUnit
from rules.units.unit_spec import UnitSpec


class Troop(NamedTuple):
    models: int
    width: int
    move: int = 4
    skill: int = 3
    strength: int = 3
    toughness: int = 3
    initiative: int = 3
    leadership: int = 7
    armour: int | None = None
    standard: bool = False


def throws(dice):
    return list(itertools.product(range(1, 7), repeat=dice))


def handful(dice, needs):
    """The faces, their chance, and how many of them succeed."""
    if needs > 6:
        yield (), Fraction(1), 0
        return
    shares = Counter(sum(face >= needs for face in throw) for throw in throws(dice))
    for good, ways in shares.items():
        yield (needs,) * good + (needs - 1,) * (dice - good), Fraction(ways, 6**dice), good


def split(dice, limit):
    """The nearest throw at or under a limit and the nearest over it, with each side's chance."""
    ordered = sorted(throws(dice), key=sum)
    under = [throw for throw in ordered if sum(throw) <= limit]
    if under:
        yield under[-1], Fraction(len(under), 6**dice), False
    if over := ordered[len(under) :]:
        yield over[0], Fraction(len(over), 6**dice), True


def blows(striker, fallen, target):
    to_hit = 3 if striker.skill > target.skill else 5 if target.skill > 2 * striker.skill else 4
    to_wound = min(6, max(2, 4 + target.toughness - striker.strength))
    to_save = (target.armour or 7) + max(0, striker.strength - 3)
    for first, a, hits in handful(max(0, min(striker.width, target.width + 2) - fallen), to_hit):
        for second, b, wounds in handful(hits, to_wound):
            for third, c, saved in handful(wounds, to_save):
                yield first + second + third, a * b * c, wounds - saved


def score(troop, lost, enemy, slain):
    ranks = [min(troop.width, troop.models - gone) for gone in range(0, troop.models, troop.width)]
    depth = min(3, sum(rank >= 4 for rank in ranks[1:]))
    return slain + depth + troop.standard + (troop.models - lost > enemy.models - slain)


def aftermath(loser, winner, margin):
    limit = loser.leadership - margin
    flees, pursues = (3 if troop.move > 6 else 2 for troop in (loser, winner))
    for test, a, broken in split(2, limit) if limit >= 2 else [((), 1, True)]:
        if not broken:
            yield test, a, "stands"
            continue
        flights = Counter(map(sum, throws(flees)))
        for flight in {sum(throw): throw for throw in throws(flees)}.values():
            b = Fraction(flights[sum(flight)], 6**flees)
            for pursuit, c, caught in split(pursues, sum(flight) - 1):
                yield test + flight + pursuit, a * b * c, "destroyed" if caught else "flees"


def fights(red, blue):
    """Red charges. Yields the dice, their chance, and each side's models and whether it flees."""
    for first, a, blue_lost in blows(red, 0, blue):
        for second, b, red_lost in blows(blue, blue_lost, red):
            lead = score(red, red_lost, blue, blue_lost) - score(blue, blue_lost, red, red_lost)
            loser, winner = (blue, red) if lead > 0 else (red, blue)
            ends = aftermath(loser, winner, abs(lead)) if lead else [((), 1, "stands")]
            for third, c, fate in ends:
                sides = [(red.models - red_lost, False), (blue.models - blue_lost, False)]
                left = sides[lead > 0][0]
                sides[lead > 0] = (0 if fate == "destroyed" else left, fate == "flees")
                yield first + second + third, a * b * c, tuple(sides)


def listed(name, troop):
    profile = "{move} {skill} 3 {strength} {toughness} 1 {initiative} 1 {leadership}"
    return AddUnit(
        f"{name} Troop",
        UnitSpec(
            side=name,
            models=troop.models,
            width=troop.width,
            profile=profile.format(**troop._asdict()),
            armour=troop.armour,
            traits="standard" if troop.standard else None,
        ),
    )


@pytest.mark.parametrize(
    ("red", "blue"),
    [
        (Troop(4, 2, move=7, skill=4, strength=4), Troop(4, 2, initiative=5, armour=4)),
        (Troop(9, 1, skill=1, standard=True), Troop(11, 4, toughness=4, leadership=3)),
    ],
)
def test_every_end_of_a_fight_is_as_likely_as_the_rules_make_it(red, blue):
    state = State()
    for order in listed("Red", red), listed("Blue", blue):
        state, _ = apply(state, order, Dice(None))
    expected, found = Counter(), Counter()
    for faces, share, end in fights(red, blue):
        dice = Dice(None, faces)
        after, _ = apply(state, UnitFight("Red Troop", "Blue Troop", True), dice)
        sides = tuple((u.models, u.fleeing and u.models > 0) for u in after.units.values())
        assert (len(dice.drawn), sides) == (len(faces), end), faces
        expected[end] += share
        found[sides] += share
    assert found == expected
    assert expected.total() == 1
