"""The tests of a whole army as the phase ends in which its paymaster or undead general is slain."""

from typing import get_args

from rules.combat.panic import resolve_panic, roll_panic_test
from rules.core.characters import is_with_unit, units_on_land
from rules.core.orders import Event, Order, Play
from rules.core.pieces import RulesPhase
from rules.core.players import Phase
from rules.core.state import State
from rules.core.units import Unit
from rules.land.crumbling import roll_crumbling, sustains_army
from rules.record import replace

# The phase of the rules that an order from each of a turn's phases begins.
BEGUN_BY: dict[Phase | None, RulesPhase] = {
    "magic": "magic",
    "shots": "shooting",
    "fights": "close combat",
}


class OrderStoppedByTests(Event):
    """An order was not carried out, because an army's tests came first and prevented it."""

    rules = ("panic",)

    reason: str


def deaths_before(state: State, order: Order) -> list[Unit]:
    """Return the slain whose army must test before this order's phase begins."""
    slain = _slain_before(state, "close combat")
    phase = BEGUN_BY.get(order.phase_in(state)) if slain else None
    return _slain_before(state, phase) if phase else []


def roll_army_tests(play: Play, slain: list[Unit]) -> None:
    """Roll the tests that each of these deaths causes among its friends."""
    for dead in slain:
        play.change(dead, has_tested_army=True)
        if sustains_army(dead):
            roll_crumbling(play, dead)
        if dead.has_effect("death panics army"):
            _roll_panic(play, dead)


def _roll_panic(play: Play, dead: Unit) -> None:
    rules = [name for name, effect in dead.rules.effects if effect.does == "death panics army"]
    for unit in map(play.current, units_on_land(play.state)):
        tests = unit.side == dead.side and unit.models and not unit.returns_at
        if not tests or is_with_unit(play.state, unit):
            continue
        if test := roll_panic_test(play, unit, dead):
            test = replace(test, special_rules=(*test.special_rules, *rules))
            resolve_panic(play, unit, test, dead.name)


def roll_army_tests_before_fights(play: Play) -> None:
    """Roll the tests for those who were slain in this turn's movement or shooting."""
    roll_army_tests(play, _slain_before(play.state, "close combat"))


def roll_remaining_army_tests(play: Play) -> None:
    """Roll the tests for all who have been slain, whatever the phase."""
    roll_army_tests(play, _slain(play.state))


def _slain(state: State) -> list[Unit]:
    """Return the slain whose armies have yet to test for their deaths."""
    return [
        unit
        for unit in state.units.values()
        if not (unit.models or unit.fled or unit.has_tested_army)
        and (unit.has_effect("death panics army") or sustains_army(unit))
    ]


def _slain_before(state: State, phase: RulesPhase) -> list[Unit]:
    earlier = get_args(RulesPhase)[: get_args(RulesPhase).index(phase)]
    return [unit for unit in _slain(state) if unit.this_turn.phase in earlier]
