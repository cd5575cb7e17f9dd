"""Troops who may act without orders as their turn starts: bickering, unruly or running wild."""

from rules.board.unit_positions import nearest_enemy
from rules.core.characters import is_with_unit, units_on_land
from rules.core.dice import Test
from rules.core.orders import Event, Play
from rules.core.units import Unit
from rules.land.charges import declare_charge
from rules.land.move_rates import allowance_of, movement_of
from rules.land.straight_moves import advance_toward
from rules.land.unit_choices import UnitChoices
from rules.units.effects import effects_on, own_effects


class BickerTested(Event):
    unit: str
    test: Test
    special_rules: tuple[str, ...] = ()


def roll_bicker_tests(play: Play) -> None:
    """Test the active side's units that bicker, unless they are fighting or forced to move."""
    for unit in units_on_land(play.state):
        if unit.side != play.state.active or not unit.has_effect("bickers"):
            continue
        is_busy = unit.contacts or unit.fleeing or unit.is_stupid or unit.returns_at
        effects = own_effects(unit)
        if is_busy or is_with_unit(play.state, unit) or not effects.has("bickers"):
            continue
        test = play.dice.to("bicker", unit.name).test(max(effects.amounts("bickers")) + 1)
        play.tally_test(unit.side, test)
        if not test.passed:
            play.mark_this_turn(unit, squabbling=True)
        play.tell(BickerTested(unit.name, test, effects.rules("bickers")), unit)


class UnrulyTested(Event):
    unit: str
    test: Test
    special_rules: tuple[str, ...] = ()
    moved: float | None = None  # on the map, the inches that it went if it had nobody to charge


def roll_unruly_tests(play: Play) -> None:
    """Test the active side's unruly units. One that fails must charge, or else advances now."""
    for unit in map(play.current, units_on_land(play.state)):
        if unit.side != play.state.active or not unit.has_effect("unruly"):
            continue
        is_busy = unit.contacts or unit.fleeing or unit.is_stupid or unit.this_turn.squabbling
        is_absent = unit.returns_at or unit.this_turn.has_moved or not unit.models
        effects = own_effects(unit)
        if is_busy or is_absent or is_with_unit(play.state, unit) or not effects.has("unruly"):
            continue
        test = play.dice.to("unruly", unit.name).test(max(effects.amounts("unruly")) + 1)
        play.tally_test(unit.side, test)
        moved = None
        if not test.passed:
            play.mark_this_turn(unit, is_out_of_hand=True)
            moved = _advance_if_no_charge(play, play.current(unit))
        play.tell(UnrulyTested(unit.name, test, effects.rules("unruly"), moved), unit)


def _advance_if_no_charge(play: Play, unit: Unit) -> float | None:
    """Move a unit that can charge nobody at its fastest toward the nearest enemy on the map."""
    state = play.state
    enemy = nearest_enemy(state, unit) if unit.pose else None
    if not enemy or UnitChoices(state, unit).charges:
        return None
    moved = advance_toward(play, unit, enemy, allowance_of(state, unit))
    play.mark_this_turn(unit, pace="marched" if moved > movement_of(unit) else "moved")
    return moved


class RanWild(Event):
    rules = ("packs",)

    unit: str
    special_rules: tuple[str, ...]
    moved: float | None = None  # the inches that it went, if it had nobody to charge
    by_hand: bool = False  # it is not on the bot's map, so its player must charge or move it


def move_wild_packs(play: Play) -> None:
    """Make each of the active side's wild packs charge the nearest enemy, or go toward it."""
    for unit in map(play.current, units_on_land(play.state)):
        if unit.side != play.state.active or not unit.has_effect("runs wild"):
            continue
        is_busy = unit.contacts or unit.fleeing or unit.is_stupid or unit.this_turn.has_moved
        rules = effects_on(play.state, unit).rules("runs wild")
        if is_busy or unit.returns_at or not (unit.models and rules):
            continue
        moved = _advance_if_no_charge(play, unit)
        play.tell(RanWild(unit.name, rules, moved, by_hand=not unit.pose), unit)
        if unit.pose and moved is None and (charges := UnitChoices(play.state, unit).charges):
            nearest = min(charges, key=lambda charge: charge.distance or 0)
            declare_charge(play, nearest._replace(compelled_by=rules))
