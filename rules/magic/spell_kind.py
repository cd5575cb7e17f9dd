"""The base class of the kinds of spell. A spell's data names its kind, which does its work."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from rules.core.orders import Play
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.magic.aiming import Aim, measure_aim, possible_targets


class Forecast(NamedTuple):
    """What a spell is likely to do if it gets through."""

    points: float  # its average worth to the caster's side, in victory points
    words: str  # a short phrase for the panel, like "about 2 wounds"


class SpellKind:
    """What spells of one kind do. Each subclass in `rules.magic.kinds` is found by its `name`."""

    name: ClassVar[str]
    needs_own_turn: ClassVar[bool] = False  # so it is never the free spell from a miscast
    takes_point: ClassVar[bool] = False  # it is aimed with `at` on the bot's map

    def aims(self, state: State, untargeted: Aim) -> Iterator[Aim]:
        """Yield the aims that are worth offering for a spell, before any is checked."""
        for target in possible_targets(state, untargeted.wizard, untargeted.spell):
            yield untargeted._replace(target=target)

    def check(self, state: State, aim: Aim) -> Aim | Refusal:
        """Return an aim as it is measured, or why the spell cannot be cast so."""
        return measure_aim(state, aim)

    def take_effect(self, play: Play, aim: Aim) -> None:
        """Roll and apply a spell that has been cast and not dispelled. This never refuses."""
        raise NotImplementedError

    def forecast(self, state: State, aim: Aim) -> Forecast:
        """Return what the spell is likely to do. The panel, the computer and dispels go by this."""
        raise NotImplementedError
