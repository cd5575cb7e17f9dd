"""Tests for fear and terror: who must take one, and what a failure does."""

from typing import Literal, NamedTuple

from rules.combat.leadership_numbers import is_immune, roll_leadership_test
from rules.core.dice import TotalTest
from rules.core.orders import Event, Play
from rules.core.state import State
from rules.core.units import Unit
from rules.data.special_rules import EffectKind
from rules.units.effects import (
    Situation,
    effects_on,
    strength_with_characters,
    with_living_characters,
)

FearKind = Literal["fear", "terror"]
# A unit that "halts" does not make its charge. One that is "afraid" stands, and hits only on 6s.
Failure = Literal["halts", "afraid", "flees"]
Occasion = Literal["charging", "charged", "near"]


class FearTested(Event):
    rules = ("fear-and-terror",)

    unit: str
    enemy: str
    kind: FearKind
    test: TotalTest
    failure: Failure | None = None


class FearTest(NamedTuple):
    """A test for fear or terror that a unit must take."""

    kind: FearKind
    enemy: Unit  # the unit or character that causes it
    failure: Failure


def fear_test_due(state: State, unit: Unit, enemy: Unit, occasion: Occasion) -> FearTest | None:
    """Return the test that a unit takes on charging an enemy, or being charged by or near it."""
    if unit.fleeing:
        return None
    can_flee = not unit.serves_ship
    if can_flee and not unit.tested_terror and (causes := _causes(state, unit, enemy, "terror")):
        return FearTest("terror", causes[0], "flees")
    if occasion == "near" or not (causes := _causes(state, unit, enemy, "fear")):
        return None
    if occasion == "charging":
        return FearTest("fear", causes[0], "halts")
    strength = strength_with_characters(state, unit)
    outnumbered = strength < sum(cause.unit_strength for cause in causes)
    return FearTest("fear", causes[0], "flees" if outnumbered and can_flee else "afraid")


def _causes(state: State, unit: Unit, enemy: Unit, kind: FearKind) -> list[Unit]:
    """Return those of an enemy unit and its characters that cause this unit fear, or terror."""
    ours, theirs = (strength_with_characters(state, one) for one in (unit, enemy))
    return [
        member
        for member in with_living_characters(state, enemy)
        if is_frightened_by(state, unit, member, kind, is_twice_as_strong=ours >= 2 * theirs)
    ]


def is_frightened_by(
    state: State, unit: Unit, enemy: Unit, kind: FearKind, is_twice_as_strong: bool = False
) -> bool:
    """Return whether an enemy causes this unit fear or terror, by its own rule or the unit's."""
    effect: EffectKind = "causes fear" if kind == "fear" else "causes terror"
    facing = Situation(frozenset({"twice as strong"} if is_twice_as_strong else ()), enemy)
    frightens = effects_on(state, enemy, Situation(enemy=unit)).has(effect) or (
        kind == "fear" and effects_on(state, unit, facing).has("fears")
    )
    return frightens and not is_immune(state, unit, kind, enemy)


def roll_fear_test(play: Play, unit: Unit, enemy: Unit, occasion: Occasion) -> Failure | None:
    """Roll and report any test for fear or terror that is due, and return what a failure does.

    A unit that is afraid is marked so. The caller carries out a halt or a flight.
    """
    unit = play.current(unit)
    if not (due := fear_test_due(play.state, unit, play.current(enemy), occasion)):
        return None
    test = roll_leadership_test(play, unit, due.kind)
    failure = None if test.passed else due.failure
    if due.kind == "terror":
        for member in with_living_characters(play.state, unit):
            play.change(member, tested_terror=True)
    if failure == "afraid":
        play.mark_this_turn(unit, afraid=True)
    play.tell(FearTested(unit.name, due.enemy.name, due.kind, test, failure), unit, due.enemy)
    return failure
