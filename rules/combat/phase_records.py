"""Resets what a unit remembers for only one phase: its losses, its panic test and its burns."""

from typing import get_args

from rules.core.orders import Play
from rules.core.pieces import RulesPhase
from rules.core.units import Unit


def begin_phase(play: Play, phase: RulesPhase) -> None:
    """Go on to this phase of the turn. Nothing changes if it, or a later one, has begun."""
    earlier = get_args(RulesPhase)[: get_args(RulesPhase).index(phase)]
    for unit in list(play.state.units.values()):
        if unit.models and unit.this_turn.phase in earlier:
            _reset(play, unit, phase)


def end_start_of_turn(play: Play) -> None:
    """End the start of the turn, which is a phase of its own."""
    for unit in list(play.state.units.values()):
        if unit.this_turn.lost or unit.this_turn.tested_panic or unit.this_turn.burnt:
            _reset(play, unit, "movement")


def _reset(play: Play, unit: Unit, phase: RulesPhase) -> None:
    play.mark_this_turn(unit, phase=phase, lost=0, tested_panic=False, burnt=False)
