"""Lists the spells that a wizard could cast now, with each target and its likely effect."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rules.board.shapes import distance
from rules.board.unit_positions import as_placed_on_map
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.land.unit_choices import UnitChoices
from rules.magic.aiming import Aim
from rules.magic.casting import CastSpell, why_cannot_try, why_not_with_dice
from rules.magic.kinds import kind_of, legal_aims
from rules.magic.spell_kind import Forecast
from rules.magic.wizards import most_dice, spells_of


class SpellOption(NamedTuple):
    """A legal aim for a spell, with what the spell would be likely to do there."""

    aim: Aim
    forecast: Forecast

    @property
    def target(self) -> int | None:
        """Return the id of the unit or terrain that the order names, if it names any."""
        aim = self.aim
        return aim.target.id if aim.target and aim.spell.target != "self" else None

    @property
    def point(self) -> str | None:
        """Return the point that the order names, as a player would type it."""
        return "{:g},{:g}".format(*self.aim.point) if self.aim.point else None

    def order(self, dice: int) -> CastSpell:
        return CastSpell(self.aim.wizard.id, self.aim.name, self.target, dice, at=self.point)


class SpellChoices:
    """The ways to cast one of a wizard's spells now, each worked out only when it is asked for."""

    def __init__(self, state: State, wizard: Unit, name: str) -> None:
        self.state, self.wizard, self.name = state, wizard, name
        self.spell = spells_of(wizard)[name]
        self.untargeted = Aim(wizard, name, self.spell)

    @cached_property
    def dice(self) -> list[int]:
        """Return each number of dice that the spell may be tried with."""
        numbers = range(most_dice(self.state, self.wizard) + 1)
        return [
            dice for dice in numbers if not why_not_with_dice(self.state, self.untargeted, dice)
        ]

    @cached_property
    def refusal(self) -> Refusal | None:
        """Return why the spell cannot be tried at any target, or None."""
        state, wizard = self.state, self.wizard
        if refusal := why_cannot_try(state, wizard, self.name):
            return refusal
        if self.spell.is_missile and UnitChoices(state, wizard).must_charge:
            return Refusal(f"{wizard.name} must charge, and so cannot cast a magic missile.")
        return None if self.dice else why_not_with_dice(state, self.untargeted, 1)

    @cached_property
    def options(self) -> list[SpellOption]:
        """Return the spell's legal aims, best first."""
        aims = () if self.refusal else legal_aims(self.state, self.untargeted)
        found = (SpellOption(aim, kind_of(self.spell).forecast(self.state, aim)) for aim in aims)
        return sorted(found, key=lambda option: -option.forecast.points)

    def why_no_option(self) -> Refusal:
        """Return why the spell has no legal aim: for its nearest target, if the map can say."""
        if self.refusal:
            return self.refusal
        state, kind = self.state, kind_of(self.spell)
        aims = [aim for aim in kind.aims(state, self.untargeted) if isinstance(aim.target, Unit)]
        nearest = min(aims, key=lambda aim: _distance_to_target(state, aim), default=None)
        why = kind.check(state, nearest) if nearest else None
        if isinstance(why, Refusal) and self.name in str(why):
            return why
        return Refusal(f"{self.name} has no target. {why or ''}".strip())

    def orders(self) -> Iterator[CastSpell]:
        """Yield an order for each aim, with each number of dice."""
        yield from (option.order(dice) for option in self.options for dice in self.dice)


def _distance_to_target(state: State, aim: Aim) -> float:
    wizard, target = as_placed_on_map(state, aim.wizard), as_placed_on_map(state, aim.unit)
    return distance(wizard, target) if wizard and target else math.inf
