"""Works out what special rules add to a unit's Movement."""

import math

from rules.core.units import Unit
from rules.parsing.numbers import Amount, read_amount
from rules.units.effects import own_effects


def with_move_effects(unit: Unit, move: int, may_halve: bool = True) -> int:
    """Return this Movement as the unit's own rules, and its friends' rules, change it.

    It is no more than that of the slowest character with the unit.
    """
    share = 2 if may_halve and unit.has_effect("half speed") else 1
    if unit.flies:
        return math.ceil(move / share)
    own = 0
    if unit.has_effect("move") or unit.has_effect("fixed move"):
        effects = own_effects(unit)
        move, own = max(effects.amounts("fixed move"), default=move), effects.total("move")
    move, slowest = max(0, move + own + unit.this_turn.lent_move), unit.this_turn.slowest_move
    move = math.ceil(move / share)
    return move if slowest is None else min(move, slowest)


def extra_charge(unit: Unit) -> Amount:
    """Return the inches that a unit's rules add to its charge, which are dice until rolled."""
    if unit.this_turn.extra_charge is not None:
        return Amount(0, 0, unit.this_turn.extra_charge)
    found = own_effects(unit).of("charge distance") if unit.has_effect("charge distance") else []
    return read_amount(found[0].effect.dice or "0") if found else Amount(0, 0, 0)
