"""How many dice a unit flees or pursues with, and what its special rules add to them."""

import math
from typing import Literal

from rules.combat.chances import Chances, repeated
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE
from rules.data.special_rules import EffectKind
from rules.record import Record
from rules.units.effects import effects_on
from rules.units.move_effects import with_move_effects

RunKind = Literal["flee", "pursue"]
ONE_DIE = dict.fromkeys(range(1, 7), 1 / 6)


class RunModifier(Record):
    """The inches that special rules add to a flight or a pursuit, and the rules that changed it."""

    inches: int = 0
    special_rules: tuple[str, ...] = ()
    is_halved: bool = False

    def distance(self, *faces: int) -> int:
        """Return how far a unit runs with these dice, which is always at least an inch."""
        return max(1, math.ceil((sum(faces) + self.inches) / (2 if self.is_halved else 1)))


def running_numbers(state: State, unit: Unit, kind: RunKind) -> tuple[int, RunModifier]:
    """Return how many dice a unit flees or pursues with, and what is added to them."""
    rules, effects = CORE.flight, effects_on(state, unit)
    move = with_move_effects(unit, unit.profile.move, may_halve=False)
    swift, is_halved = unit.flies or move > rules.swift_over, effects.has("runs half as far")
    dice = rules.swift_dice if swift else rules.dice
    if kind == "flee":
        used = effects.rules("flee distance", "runs half as far")
        return dice, RunModifier(effects.total("flee distance"), used, is_halved)
    kinds: tuple[EffectKind, ...] = ("pursuit dice", "pursuit distance", "runs half as far")
    modifier = RunModifier(effects.total("pursuit distance"), effects.rules(*kinds), is_halved)
    return max(effects.amounts("pursuit dice"), default=dice), modifier


def flight_chances(state: State, unit: Unit) -> Chances:
    """Return the chance of each distance that a unit may flee."""
    dice, modifier = running_numbers(state, unit, "flee")
    found: Chances = {}
    for total, chance in repeated(ONE_DIE, dice).items():
        found[modifier.distance(total)] = found.get(modifier.distance(total), 0) + chance
    return found
