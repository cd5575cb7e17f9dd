"""Panic tests: who takes one after losses, and what follows a failure."""

from rules.board.shapes import distance
from rules.board.unit_positions import placed_units
from rules.combat.flight import flee_from, put_to_flight
from rules.combat.leadership_numbers import is_immune, roll_leadership_test
from rules.combat.wounds import report_wounded
from rules.core.dice import TotalTest
from rules.core.orders import Event, Play
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE
from rules.data.land import FIELD
from rules.units.effects import Situation, own_effects


class PanicTested(Event):
    rules = ("panic",)

    unit: str
    test: TotalTest
    friend: str | None = None  # the unit whose defeat caused the test
    charger: str | None = None  # the enemy that caused it by charging its flank or rear
    fleeing_friends: tuple[str, ...] = ()  # those who caused it at the start of the turn


def resolve_losses(
    play: Play, *before: Unit, by: Unit | None = None, panics_friends: bool = True
) -> None:
    """Report wounds, and roll panic and flight, for units that were harmed outside a fight.

    The units are given as they were `before` the harm. One that was wiped out panics its friends,
    unless `panics_friends` is False. The harm was done `by` a unit, if that is known.
    """
    report_wounded(play, *before)
    listed = [unit for unit in before if unit.is_listed]
    fallen = {unit.id: unit.headcount - play.current(unit).headcount for unit in listed}
    for unit in listed:
        if test := roll_panic_for_losses(play, unit, fallen[unit.id], by):
            resolve_panic(play, unit, test)
    for unit in listed:
        if panics_friends and fallen[unit.id] == unit.headcount and is_alarming_to_lose(unit):
            panic_friends_near(play, unit)


def is_alarming_to_lose(unit: Unit) -> bool:
    """Return whether wiping out this unit panics its friends. A small single model does not."""
    wounds = max(profile.wounds for profile in (unit.profile, unit.mount) if profile)
    return unit.full_strength > 1 or wounds >= FIELD.panic_wounds


def panic_friends_near(play: Play, lost: Unit) -> None:
    """Test the friends on the map who are close to a destroyed unit, given as it last stood."""
    if not lost.pose:
        return
    friends = [unit for unit in placed_units(play.state) if unit.side == lost.side]
    for friend in friends:
        is_near = friend.id != lost.id and distance(lost, friend) <= FIELD.close_panic_reach
        if is_near and (test := roll_panic_test(play, friend, lost)):
            resolve_panic(play, friend, test, lost.name)


def roll_panic_for_losses(
    play: Play, unit: Unit, fallen: int, by: Unit | None = None
) -> TotalTest | None:
    """Record losses outside a fight, and roll a panic test if they are heavy enough.

    `unit` is as it was before the losses. A crew tests only when its machine is destroyed.
    """
    lost = unit.this_turn.lost + fallen
    left = play.current(unit).models if unit.handlers else unit.models - fallen
    if unit.is_listed and fallen:
        play.mark_this_turn(unit, lost=lost)
    has_lost_machine = unit.has_machine and not play.current(unit).has_machine
    must_test = has_lost_machine or are_heavy_losses(unit, fallen)
    return roll_panic_test(play, unit, _if_enemy(unit, by)) if left and must_test else None


def _if_enemy(unit: Unit, other: Unit | None) -> Unit | None:
    """Return the other unit only if it is an enemy.

    A rule that ignores a friend's panic does not spare a unit that the friend's stray shot hits.
    """
    return other if other and other.side != unit.side else None


def could_panic(state: State, unit: Unit, most_slain: int) -> bool:
    """Return whether hits that slay up to this many models could make a unit test for panic."""
    may_test = unit.has_machine or are_heavy_losses(unit, min(most_slain, unit.models - 1))
    return may_test and not is_exempt_from_panic(state, unit)


def are_heavy_losses(unit: Unit, fallen: int) -> bool:
    """Return whether these losses, with the others in this phase, call for a panic test."""
    earlier = unit.this_turn.lost
    enough = earlier + fallen >= (unit.headcount + earlier) * CORE.panic_share
    return bool(fallen) and enough and not ("character" in unit.traits or unit.has_machine)


def is_exempt_from_panic(state: State, unit: Unit, cause: Unit | None = None) -> bool:
    """Return whether a unit is exempt from panic, or has already tested in this phase."""
    spared = unit.fleeing or unit.serves_ship or unit.this_turn.tested_panic
    return spared or ignores_panic(state, unit, cause)


def ignores_panic(state: State, unit: Unit, cause: Unit | None) -> bool:
    """Return whether any rule spares a unit the panic that this friend or enemy would cause."""
    is_friend = cause and cause.side == unit.side
    if cause and is_friend and own_effects(cause, Situation(enemy=unit)).has("causes no panic"):
        return True
    return is_immune(state, unit, "panic", cause)


def roll_panic_test(play: Play, unit: Unit, cause: Unit | None = None) -> TotalTest | None:
    """Roll a panic test, unless the unit is exempt. A listed unit that fails starts to flee."""
    if is_exempt_from_panic(play.state, play.current(unit) if unit.is_listed else unit, cause):
        return None
    test = roll_leadership_test(play, unit, "panic")
    if unit.is_listed:
        play.mark_this_turn(unit, tested_panic=True)
    if unit.is_listed and not test.passed:
        put_to_flight(play, unit)
    return test


def resolve_panic(play: Play, unit: Unit, test: TotalTest, friend: str | None = None) -> None:
    """Report a panic test, and roll the flight if it failed. `unit` is as it was before it."""
    play.tell(PanicTested(unit.name, test, friend), unit)
    if not test.passed:
        flee_from(play, unit)
