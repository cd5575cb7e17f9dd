"""Tests for panic, terror and stupidity at the start of a turn, and pursuit after a failed one."""

from rules.board.shapes import distance
from rules.board.unit_positions import placed_units
from rules.combat.fear import roll_fear_test
from rules.combat.flight import flee_from, put_to_flight
from rules.combat.leadership_numbers import is_immune, roll_leadership_test
from rules.combat.panic import PanicTested, ignores_panic, roll_panic_test
from rules.core.characters import is_with_unit
from rules.core.dice import TotalTest
from rules.core.orders import Event, Play
from rules.core.state import State
from rules.core.units import Unit
from rules.data.land import FIELD
from rules.land.move_rates import stumbling_move
from rules.land.pursuit import pursue_after_panic
from rules.units.effects import effects_on, strength_with_characters, with_living_characters


class StupidityTested(Event):
    rules = ("stupidity",)

    unit: str
    test: TotalTest
    fighting: bool = False
    to_move: float | None = None  # how far its player must move it, if the bot cannot


def roll_start_of_turn_tests(play: Play) -> None:
    """Roll the active side's tests for panic, terror and stupidity, in that order."""
    _test_for_fleeing_friends(play)
    _test_for_terror(play)
    army = [unit for unit in play.state.units.values() if unit.side == play.state.active]
    for unit in army:
        if unit.is_stupid:
            play.change(unit, is_stupid=False)
    if any(unit.rules for unit in army):
        for unit in map(play.current, army):
            if unit.models and (unit.serves_ship or not is_with_unit(play.state, unit)):
                _test_for_stupidity(play, unit)


def pursue_those_who_fled(play: Play) -> None:
    """Roll any pursuit of the units that have just left a fight by failing a psychology test."""
    while play.fled_from_fights:
        pursue_after_panic(play, *play.fled_from_fights.pop(0))


def _on_the_ground(state: State) -> list[Unit]:
    return [unit for unit in placed_units(state) if unit.position != "flying-high"]


def _test_for_fleeing_friends(play: Play) -> None:
    """Test each unit that is outnumbered by the friends who were fleeing near it."""
    state = play.state
    army = [unit for unit in _on_the_ground(state) if unit.side == state.active]
    fleeing = [unit for unit in army if unit.fleeing]
    # All are found before any flees, since one unit's panic does not spread to the next.
    shaken = []
    for unit in army:
        near = [friend for friend in fleeing if distance(unit, friend) <= FIELD.close_panic_reach]
        near = [friend for friend in near if not ignores_panic(state, unit, friend)]
        strength = sum(strength_with_characters(state, friend) for friend in near)
        if near and strength > strength_with_characters(state, unit):
            shaken.append((unit, near))
    for unit, near in shaken:
        if test := roll_panic_test(play, unit, near[0]):
            names = tuple(friend.name for friend in near)
            play.tell(PanicTested(unit.name, test, fleeing_friends=names), unit)
            if not test.passed:
                flee_from(play, unit)


def _test_for_terror(play: Play) -> None:
    units = _on_the_ground(play.state)
    for enemy in (unit for unit in units if unit.side != play.state.active):
        reaches = [
            found.effect.within
            for member in with_living_characters(play.state, enemy)
            for found in effects_on(play.state, member).of("causes terror")
        ]
        for unit in map(play.current, units if reaches else ()):
            is_near = (
                unit.side != enemy.side and unit.pose and distance(unit, enemy) <= max(reaches)
            )
            if is_near and roll_fear_test(play, unit, enemy, "near"):
                put_to_flight(play, unit)
                flee_from(play, unit, enemy)


def _test_for_stupidity(play: Play, unit: Unit) -> None:
    """Test a unit if it, or a character with it, is stupid."""
    state = play.state
    members = with_living_characters(state, unit)
    stupid = [member for member in members if effects_on(state, member).has("stupid")]
    if not stupid or unit.fleeing or is_immune(state, unit, "stupidity"):
        return
    test = roll_leadership_test(play, unit, "stupidity")
    for member in () if test.passed else (unit, *stupid):
        play.change(member, is_stupid=True)
    by_hand = not (test.passed or unit.pose or unit.contacts or unit.serves_ship)
    to_move = stumbling_move(unit) if by_hand else None
    play.tell(StupidityTested(unit.name, test, bool(unit.contacts), to_move), unit)
