"""Each kind of war machine, against an enumeration made from the rules' words alone.

The gun is at the origin, and x runs along its shot. Nothing here uses the bot's geometry or data.
"""

import math
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

import pytest

from rules import Dice, State, apply
from rules.land.listing_units import AddUnit
from rules.land.shooting import UnitShoot
from rules.units.unit_spec import UnitSpec
from tests.rules.sea.test_odds import every_outcome

ARTILLERY = {1: 2, 2: 4, 3: 6, 4: 8, 5: 10}  # and a 6 misfires
SIXTH = Fraction(1, 6)


class Block(NamedTuple):
    files: int
    ranks: int
    distance: float
    frontage: float = 0.8
    depth: float = 0.8
    toughness: int = 3

    @property
    def far_edge(self):
        return self.distance + self.ranks * self.depth

    @property
    def centres(self):
        return [
            (
                self.distance + (rank + 0.5) * self.depth,
                (file + 0.5 - self.files / 2) * self.frontage,
            )
            for rank in range(self.ranks)
            for file in range(self.files)
        ]


def within(length, limit):
    return round(length, 2) <= round(limit, 2)


def wounds(strength, toughness):
    """The chance to wound."""
    gap = toughness - strength
    return 0 if gap >= 4 else (7 - min(6, max(2, 4 + gap))) * SIXTH


def ball(block):
    """Each way that the shot can fall: its dice, their chance, and the Strength of each hit."""

    def ranks_crossed(start, end):
        fronts = (block.distance + rank * block.depth for rank in range(block.ranks))
        return [10 for front in fronts if within(front, end) and within(start, front + block.depth)]

    for face, inches in ARTILLERY.items():
        lands = max(0, block.far_edge - 10) + inches
        if within(block.far_edge - block.depth, lands):  # no rank is left to bounce through
            yield (face,), SIXTH, ranks_crossed(lands, lands)
            continue
        for second in range(1, 7):
            yield (face, second), SIXTH**2, ranks_crossed(lands, lands + ARTILLERY.get(second, 0))


class Partial(int):
    """The Strength of a hit on a model that is only partly under a template."""


def mean_kills(hits, block):
    return sum(
        wounds(strength, block.toughness) * Fraction(1, 2 if isinstance(strength, Partial) else 1)
        for strength in hits
    )


def covered(block, centres, strength, covers):
    """The hits on the models at these centres, from points around the rim of each base."""
    half_x, half_y = block.depth / 2 - 0.005, block.frontage / 2 - 0.005
    steps = [step / 10 for step in range(-10, 11)]
    rim = [point for step in steps for end in (-1, 1) for point in ((step, end), (end, step))]
    under = ([covers(x + i * half_x, y + j * half_y) for i, j in rim] for x, y in centres)
    return [strength if all(points) else Partial(strength) for points in under if any(points)]


def lob(block, strength, radius=1.5):
    def under(x, y):
        x += (block.distance + block.far_edge) / 2
        near = [centre for centre in block.centres if math.dist(centre, (x, y)) < radius + 1.2]
        struck = [
            (a, b)
            for a, b in near
            if within(abs(a - x), block.depth / 2) and within(abs(b - y), block.frontage / 2)
        ][:1]
        rest = [centre for centre in near if centre not in struck]
        outer = covered(block, rest, strength // 2, lambda *at: math.dist(at, (x, y)) <= radius)
        return [strength] * len(struck) + outer

    for face, inches in ARTILLERY.items():
        yield (face, 5), SIXTH * Fraction(2, 6), under(0, 0)
        for hour in range(1, 13):
            angle = math.radians(30 * hour)
            hits = under(inches * math.cos(angle), inches * math.sin(angle))
            yield (face, 4, hour), SIXTH * Fraction(4, 6) / 12, hits


def volley(block):
    for face, hits in ARTILLERY.items():
        yield (face,), SIXTH, [5] * hits


def jet(block):
    """A cone from the flame's point, which touches a 2½″ circle at its far end."""

    def covers(x, y):
        radius, middle = 1.25, 8 - 1.25
        spread = math.asin(radius / middle)
        in_cone = 0 <= x <= middle * math.cos(spread) ** 2 and abs(y) <= x * math.tan(spread)
        return in_cone or math.dist((x, y), (middle, 0)) <= radius

    for face, inches in ARTILLERY.items():
        centres = [(x - 12 - inches, y) for x, y in block.centres]
        yield (face,), SIXTH, covered(block, centres, 5, covers)


def field(machine, block, armour=None):
    target = UnitSpec(
        side="Blue",
        models=block.files * block.ranks,
        width=block.files,
        base=f"{block.frontage * 25:.0f}x{block.depth * 25:.0f}",
        profile=f"4 3 3 3 {block.toughness} 1 3 1 7",
        traits="unbreakable",
        armour=armour,
    )
    state = State()
    for order in AddUnit("Gun", UnitSpec(models=3, weapon=machine)), AddUnit("Mob", target):
        state, _ = apply(state, order, Dice(None))
    return state, UnitShoot("Gun", "Mob", block.distance)


def slain(before, after):
    return sum(each.models - after.units[each.id].models for each in before.units.values())


CAVALRY = {"frontage": 1, "depth": 2}
SHOTS = [
    *(("cannon", block, ball(block), 2) for block in (
        Block(5, 4, 20), Block(5, 1, 8.5), Block(4, 3, 9), Block(2, 9, 30),
        Block(3, 3, 12.5, **CAVALRY),
    )),
    ("stone thrower", Block(5, 4, 20), lob(Block(5, 4, 20), 8), 2),
    ("stone thrower", Block(5, 3, 15, **CAVALRY), lob(Block(5, 3, 15, **CAVALRY), 8), 2),
    ("mortar", Block(9, 5, 30, toughness=4), lob(Block(9, 5, 30, toughness=4), 6, 2.5), None),
    *(("organ gun", block, volley(block), None) for block in (
        Block(5, 4, 20), Block(10, 1, 2, toughness=6),
    )),
    *(("flame cannon", block, jet(block), None) for block in (
        Block(5, 4, 22), Block(10, 2, 26.5, toughness=5), Block(5, 2, 24, **CAVALRY),
    )),
]  # fmt: skip


@pytest.mark.parametrize(("machine", "block", "falls", "armour"), SHOTS)
def test_every_fall_of_shot_hits_and_slays_as_the_rules_say(machine, block, falls, armour):
    state, order = field(machine, block, armour)
    expected = found = total = 0
    for aim, share, hits in falls:
        total += share
        expected += share * sum(wounds(strength, block.toughness) for strength in hits)
        partly = sum(isinstance(strength, Partial) for strength in hits)
        # Hits are independent, so giving them all each face in turn finds their exact mean.
        for face in range(1, 7) if hits else [6]:
            dice = Dice(lambda *_, face=face: face, aim, {"partial": [4]})
            found += share * SIXTH * slain(state, apply(state, order, dice)[0])
            assert len(dice.drawn) == len(aim) + partly + len(hits), aim
    assert total == 1 - SIXTH
    assert found == expected > 0


@pytest.mark.parametrize(
    ("block", "hits"),
    [(Block(5, 3, 24, toughness=4), Fraction(3, 6)), (Block(2, 5, 24.01, toughness=7), SIXTH * 2)],
)
def test_a_bolt_goes_through_the_ranks_for_as_long_as_it_kills(block, hits):
    expected, going = Counter({0: 1 - hits}), hits
    for rank in range(block.ranks):
        kills = wounds(6 - rank, block.toughness)
        expected[rank] += going * (1 - kills)
        going *= kills
    expected[block.ranks] += going

    state, order = field("bolt thrower", block, armour=2)
    found = Counter()
    for after, share in every_outcome(state, order):
        found[slain(state, after)] += share
    assert found == +expected
