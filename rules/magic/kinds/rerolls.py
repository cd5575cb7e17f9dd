"""A spell that gives its wizard's side a few single dice to roll again this turn."""

from rules.core.characters import units_on_land
from rules.core.orders import Event, Play
from rules.core.state import State
from rules.magic.aiming import Aim
from rules.magic.spell_kind import Forecast, SpellKind
from rules.parsing.numbers import Amount

REROLL_POINTS = 4  # a guess at what one re-roll to wound or to save is worth


class RerollsGained(Event):
    spell: str
    side: str
    number: int

    @property
    def topics(self) -> tuple[str, ...]:
        return (f"spell {self.spell}",)


def _amount(aim: Aim) -> Amount:
    return Amount(1, aim.spell.figure("sides"), 0)


class Rerolls(SpellKind):
    name = "rerolls"

    def take_effect(self, play: Play, aim: Aim) -> None:
        number = _amount(aim).roll(play.dice.to("rerolls", aim.wizard.name))
        play.mark_this_turn(aim.wizard, rerolls=(aim.name, number))
        play.tell(RerollsGained(aim.name, aim.wizard.side, number))

    def forecast(self, state: State, aim: Aim) -> Forecast:
        army = (unit for unit in units_on_land(state) if unit.side == aim.wizard.side)
        will_roll = any(unit.contacts or unit.weapon for unit in army)
        points = _amount(aim).mean * REROLL_POINTS * will_roll
        return Forecast(points, f"D{aim.spell.figure('sides')} re-rolls this turn")
