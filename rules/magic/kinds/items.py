"""A spell that stops one of a unit's magic items from working."""

from rules.core.dice import Test, d6_chance
from rules.core.magic import Enchantment
from rules.core.orders import Event, Play
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.data.special_rules import MAGIC_ITEMS, Effect, SpecialRule
from rules.magic.aiming import Aim, measure_aim
from rules.magic.enchantments import next_turn_of
from rules.magic.spell_kind import Forecast, SpellKind
from rules.units.effects import with_living_characters

ITEM_POINTS = 25  # a guess at an item's price, since the bot keeps none
SHARE_FOR_A_TURN = 0.25  # of that price, if it is stopped only for a turn
NO_SAVE = 7


class ItemStopped(Event):
    spell: str
    unit: str
    item: str
    for_good: Test

    @property
    def topics(self) -> tuple[str, ...]:
        return (f"spell {self.spell}",)


def _simplest_item(state: State, unit: Unit) -> tuple[Unit, str] | None:
    """Return the working magic item in a unit that does the fewest things, with its bearer."""

    def uses(pair: tuple[Unit, str]) -> int:
        rule = pair[0].rules[pair[1]]
        others = (rule.save, rule.spell, rule.attack)
        return len(rule.effects) + len(rule.grants) + sum(map(bool, others))

    members = with_living_characters(state, unit)
    items = [(one, name) for one in members for name in one.rules if name in MAGIC_ITEMS]
    return min(items, key=uses, default=None)


def _without_save(item: SpecialRule) -> tuple[Effect, ...]:
    """Return the effects that take from a unit's armour save what an item gave to it."""
    if not (save := item.save):
        return ()
    suit = NO_SAVE - (save.fixed or save.suit or NO_SAVE)
    return (Effect("armour", -(suit + save.improves + ("shield" in item.grants))),)


class StoppedItem(SpellKind):
    name = "item"

    def check(self, state: State, aim: Aim) -> Aim | Refusal:
        measured = measure_aim(state, aim)
        if isinstance(measured, Aim) and not _simplest_item(state, measured.unit):
            return Refusal(f"{measured.unit.name} has no magic item that I know of.")
        return measured

    def take_effect(self, play: Play, aim: Aim) -> None:
        if not (found := _simplest_item(play.state, play.current(aim.unit))):
            return
        bearer, item = found
        test = play.dice.to("item", aim.wizard.name).test(aim.spell.figure("for good"))
        rule = SpecialRule(effects=_without_save(bearer.rules[item]))
        last_turn = None if test.passed else next_turn_of(play.state, bearer.side)
        stopped = Enchantment(aim.name, rule, last_turn, stops=item)
        play.change(bearer, enchantments=(*bearer.enchantments, stopped))
        play.tell(ItemStopped(aim.name, bearer.name, item, test), bearer)

    def forecast(self, state: State, aim: Aim) -> Forecast:
        if not (found := _simplest_item(state, aim.unit)):
            return Forecast(0, "finds no magic item")
        for_good = float(d6_chance(aim.spell.figure("for good")))
        share = for_good + (1 - for_good) * SHARE_FOR_A_TURN
        return Forecast(share * ITEM_POINTS, f"stops the {found[1]}")
