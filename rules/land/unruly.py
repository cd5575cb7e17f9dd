"""The roll at the start of a turn for unruly troops, who may go at the enemy without orders."""

from rules.board.unit_positions import nearest_enemy
from rules.core.characters import host_of, units_on_land
from rules.core.dice import Test
from rules.core.orders import Event, Play
from rules.core.units import Unit
from rules.land.failed_charges import advance_toward
from rules.land.move_rates import allowance_of, movement_of
from rules.land.unit_choices import UnitChoices
from rules.units.effects import own_effects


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
        is_led = host_of(play.state, unit).id != unit.id
        if is_busy or is_absent or is_led or not effects.has("unruly"):
            continue
        test = play.dice.to("unruly", unit.name).test(max(effects.amounts("unruly")) + 1)
        play.tally_test(unit.side, test)
        moved = None
        if not test.passed:
            play.mark_this_turn(unit, is_out_of_hand=True)
            moved = advance_if_no_charge(play, play.current(unit))
        play.tell(UnrulyTested(unit.name, test, effects.rules("unruly"), moved), unit)


def advance_if_no_charge(play: Play, unit: Unit) -> float | None:
    """Move a unit that can charge nobody at its fastest toward the nearest enemy on the map."""
    state = play.state
    enemy = nearest_enemy(state, unit) if unit.pose else None
    if not enemy or UnitChoices(state, unit).charges:
        return None
    moved = advance_toward(play, unit, enemy, allowance_of(state, unit))
    play.mark_this_turn(unit, pace="marched" if moved > movement_of(unit) else "moved")
    return moved
