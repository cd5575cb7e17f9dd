"""An army's own spell, for which the bot rolls only the casting and the dispel."""

from rules.core.orders import Event, Play
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.magic.aiming import Aim, measure_aim
from rules.magic.spell_kind import Forecast, SpellKind
from rules.record import replace

# The bot cannot tell what such a spell does, so it takes a harder one to be worth more.
POINTS_PER_CASTING_VALUE = 4


class SpellLeftToCaster(Event):
    """A spell has got through, and its caster's player must now declare what it does."""

    rules = ("own-spells", "declarations")

    spell: str


class Declared(SpellKind):
    name = "declared"

    def check(self, state: State, aim: Aim) -> Aim | Refusal:
        if not aim.target:
            return measure_aim(state, aim)
        if not isinstance(aim.target, Unit):
            return Refusal(f"Give a unit as the `target` of {aim.name}, or leave that out.")
        is_friend = aim.target.side == aim.wizard.side
        at_unit = replace(aim.spell, target="friend" if is_friend else "enemy", in_fights="too")
        measured = measure_aim(state, aim._replace(spell=at_unit))
        return measured if isinstance(measured, Refusal) else measured._replace(spell=aim.spell)

    def take_effect(self, play: Play, aim: Aim) -> None:
        play.tell(SpellLeftToCaster(aim.name), aim.wizard)

    def forecast(self, state: State, aim: Aim) -> Forecast:
        return Forecast(aim.spell.casting * POINTS_PER_CASTING_VALUE, "its caster declares it")
