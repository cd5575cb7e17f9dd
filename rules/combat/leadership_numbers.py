"""Works out the score that a Leadership test needs, from a unit's leaders and special rules.

The dice, the odds that players are shown and the computer all use `leadership_numbers`.
"""

from collections.abc import Callable
from typing import NamedTuple

from rules.combat.contact import engaged_with
from rules.combat.ranks import rank_bonus
from rules.core.characters import host_of
from rules.core.dice import LEADERSHIP_DICE, TotalTest, total_chance
from rules.core.orders import Play
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE
from rules.data.special_rules import TestKind
from rules.record import replace
from rules.units.effects import (
    ActiveEffect,
    Effects,
    Situation,
    effects_on,
    friends_near,
    use_up,
    with_living_characters,
)
from rules.units.handlers import handlers_of
from rules.units.profiles import roll_characteristic

ALWAYS_PASSES = 6 * LEADERSHIP_DICE  # a limit that no total is over


class LeadershipNumbers(NamedTuple):
    """Everything that is needed to roll a Leadership test, or to work out its odds."""

    limit: int  # the highest total that passes
    leadership: int  # before any modifier
    leader: str | None  # whose Leadership that is, if it is not the unit's own
    extra_dice: int
    reroll: bool
    special_rules: tuple[str, ...]  # the rules that changed these numbers

    @property
    def chance(self) -> float:
        """Return the chance of passing, with any re-roll."""
        once = float(total_chance(self.limit, LEADERSHIP_DICE, self.extra_dice))
        return once * (2 - once) if self.reroll else once


def _stored_leadership(unit: Unit) -> int:
    return unit.profile.leadership


def leadership_numbers(
    state: State,
    unit: Unit,
    kind: TestKind,
    modifier: int = 0,
    leadership_of: Callable[[Unit], int] = _stored_leadership,
) -> LeadershipNumbers:
    """Return the numbers of a test, on the best Leadership that the unit may use.

    `leadership_of` gives a model's Leadership, and so may roll a random one.
    """
    situation = _test_situation(state, unit, kind)
    effects = effects_on(state, unit, situation)
    if passing := effects.rules("passes test"):
        return LeadershipNumbers(
            ALWAYS_PASSES, _stored_leadership(unit), None, 0, False, passing[:1]
        )
    members = with_living_characters(state, unit)
    members = [member for member in members if not member.this_turn.refused_challenge] or [unit]
    generals = [] if kind == "monster" else _lent_leadership(state, unit, effects)
    leaders = {leader.id: leader for leader in (*members, *(found.source for found in generals))}
    for_ranks = _bonus_for_ranks(state, unit, effects)
    choices = []
    for leader in leaders.values():
        his = effects if leader.id == unit.id else effects_on(state, leader, situation)
        own, handlers = leadership_of(leader), handlers_of(leader)
        driven = leadership_of(handlers) if handlers else 0
        leadership = max(own, driven) + his.total("leadership")
        leadership = min(leadership, CORE.highest_characteristic)
        is_member = leader in members
        rules = [] if is_member else [found.rule for found in generals if found.source == leader]
        rules += his.rules("leadership")
        rules += his.rules("has handlers") if driven > own else ()
        limit = min(
            leadership + for_ranks + effects.total("test bonus"), CORE.highest_characteristic
        )
        is_stubborn = is_member and his.has("unmodified test")
        if modifier < 0 and is_stubborn and effects.has("unmodified test"):
            rules += effects.rules("unmodified test")
        else:
            limit += modifier
        choices.append((limit, leadership, leader, rules))
    limit, leadership, leader, rules = max(choices, key=lambda choice: choice[0])
    rules += effects.rules("ranks add leadership") if for_ranks else ()
    return LeadershipNumbers(
        limit,
        leadership,
        leader.name if leader.id != unit.id else None,
        effects.total("extra test dice"),
        effects.has("reroll test"),
        (*rules, *effects.rules("test bonus", "extra test dice"), *_reroll_rule(effects)),
    )


def _reroll_rule(effects: Effects) -> list[str]:
    """Return the rule that gives a re-roll, if any. One that works only once is kept till last."""
    found = sorted(effects.of("reroll test"), key=lambda one: bool(one.source.rules[one.rule].once))
    return [one.rule for one in found[:1]]


def _test_situation(state: State, unit: Unit, kind: TestKind) -> Situation:
    by_choice = unit.fleeing and unit.chose_to_flee_in == state.turn - 1
    return Situation(frozenset({"fled by choice"} if by_choice else ()), test=kind)


def _bonus_for_ranks(state: State, unit: Unit, effects: Effects) -> int:
    """Return what a unit's ranks add to its Leadership. A fleeing unit has none."""
    if not effects.has("ranks add leadership") or unit.fleeing or not unit.is_formed:
        return 0
    return rank_bonus(state, unit, engaged_with(state, unit), effects)


def _lent_leadership(state: State, unit: Unit, effects: Effects) -> list[ActiveEffect]:
    """Return the effects that give a unit another's Leadership, with that friend as the source."""
    borrowed = [
        found._replace(source=friend)
        for found in effects.of("borrows leadership")
        for friend in friends_near(state, unit, found.effect)
        if not host_of(state, friend).fleeing
    ]
    return effects.of("lends leadership") + borrowed


def is_immune(state: State, unit: Unit, kind: TestKind, enemy: Unit | None = None) -> bool:
    """Return whether a unit never takes this kind of test, or not against this enemy."""
    return effects_on(state, unit, Situation(enemy=enemy, test=kind)).has("immune")


def rolled_leadership_numbers(
    play: Play, unit: Unit, kind: TestKind, modifier: int = 0
) -> LeadershipNumbers:
    """Return the numbers of a test, after rolling any Leadership that is random."""
    return leadership_numbers(
        play.state, unit, kind, modifier, lambda one: roll_characteristic(play, one, "leadership")
    )


def roll_leadership_test(play: Play, unit: Unit, kind: TestKind, modifier: int = 0) -> TotalTest:
    """Roll a Leadership test with every rule that applies, and count it in its side's luck."""
    return roll_test(play, unit, kind, rolled_leadership_numbers(play, unit, kind, modifier))


def roll_test(play: Play, unit: Unit, kind: TestKind, numbers: LeadershipNumbers) -> TotalTest:
    """Roll a test with these numbers, and again if it fails and may be rolled again."""
    dice, rules = play.dice.to(kind, unit.name), numbers.special_rules
    test = dice.leadership_test(numbers.limit, numbers.extra_dice)
    play.tally_test(unit.side, test)
    if numbers.reroll and test.faces and not test.passed:
        again = dice.again().leadership_test(numbers.limit, numbers.extra_dice)
        play.tally_test(unit.side, again)
        test = replace(again, failed_first=test.faces)
    elif numbers.reroll:
        unused = effects_on(play.state, unit, _test_situation(play.state, unit, kind)).rules(
            "reroll test"
        )
        rules = tuple(rule for rule in rules if rule not in unused)
    use_up(play, unit, rules)
    return replace(test, leadership=numbers.leadership, leader=numbers.leader, special_rules=rules)
