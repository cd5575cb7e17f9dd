"""Spells that give effects to a unit, a character or everyone near the wizard, for a time."""

from collections.abc import Iterator

from rules.board.unit_positions import as_placed_on_map
from rules.combat.challenges import is_character
from rules.core.characters import host_of, units_on_land
from rules.core.magic import Enchantment
from rules.core.orders import Event, Play
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count, halves
from rules.magic.aiming import Aim, measure_aim
from rules.magic.enchantment_values import change_in_fight, estimated_worth, with_enchantments
from rules.magic.enchantments import enchant, enchantments_from
from rules.magic.in_play import put_in_play
from rules.magic.spell_kind import Forecast, SpellKind

LEAST_WOUNDS_SHOWN = 0.25  # a smaller change in a fight would be written as 0


class Enchanted(Event):
    """A spell has given its effects to some units."""

    spell: str
    units: tuple[str, ...]
    text: str  # what the spell does
    is_unmeasured: bool = False  # it covers an area of the players' own map

    @property
    def topics(self) -> tuple[str, ...]:
        return (f"rule {self.spell}", "lasting-spells")


class Lasting(SpellKind):
    name = "lasting"

    def check(self, state: State, aim: Aim) -> Aim | Refusal:
        if aim.spell.target == "self" and not isinstance(aim.target, Unit | None):
            return measure_aim(state, aim)
        if not isinstance(aim.target, Unit):
            return Refusal(f"{aim.name} is cast on a unit. Give one as `target`.")
        ends_on_fleeing = any(effect.does == "lost when fleeing" for effect in aim.spell.effects)
        if ends_on_fleeing and host_of(state, aim.target).fleeing:
            return Refusal(f"{aim.name} does not work on {aim.target.name}, which is fleeing.")
        return measure_aim(state, aim)

    def take_effect(self, play: Play, aim: Aim) -> None:
        in_play = put_in_play(play, aim).id if aim.spell.lasts == "in play" else None
        given = enchantments_from(play.state, aim, in_play)
        enchant(play, given)
        units = [play.state.units[key] for key in given]
        is_unmeasured = aim.spell.target == "area" and not as_placed_on_map(play.state, aim.wizard)
        names = tuple(unit.name for unit in units)
        play.tell(Enchanted(aim.name, names, aim.spell.text, is_unmeasured), *units)

    def forecast(self, state: State, aim: Aim) -> Forecast:
        reached = enchantments_from(state, aim)
        given = {key: one for key, one in reached.items() if _is_new(state.units[key], one)}
        if not given:
            return Forecast(0, "no change")
        side, units = aim.wizard.side, [state.units[key] for key in given]
        points, wounds = 0.0, 0.0
        if aim.spell.target != "area":
            points, wounds = change_in_fight(state, with_enchantments(state, given), units[0], side)
        for unit in units:
            worth = estimated_worth(state, unit, given[unit.id], aim.spell.lasts == "in play")
            points += worth if unit.side == side else -worth
        if wounds >= LEAST_WOUNDS_SHOWN:
            return Forecast(points, f"about {halves(wounds)} wounds better in the fight")
        if points <= 0:
            return Forecast(points, "no gain now")
        if aim.spell.target == "area":
            hosts = {host_of(state, unit).id for unit in units}
            return Forecast(points, f"covers {count(len(hosts), 'unit')}")
        return Forecast(points, "helps it" if units[0].side == side else "hinders it")


def _is_new(unit: Unit, enchantment: Enchantment) -> bool:
    """Return whether a unit does not already have this spell for as long."""
    ends = (one.last_turn for one in unit.enchantments if one.spell == enchantment.spell)
    return all(end is not None and end < (enchantment.last_turn or 0) for end in ends)


class LastingOnCompanion(Lasting):
    """A spell for the wizard himself, or for a character on foot in the same unit."""

    name = "lasting on a companion"

    def check(self, state: State, aim: Aim) -> Aim | Refusal:
        target = aim.target
        if isinstance(target, Unit) and target.id != aim.wizard.id:
            is_on_foot = is_character(target) and target.is_man_sized and not target.is_mounted
            if not (is_on_foot and host_of(state, target).id == host_of(state, aim.wizard).id):
                return Refusal(
                    f"{aim.name} is cast on the wizard, or on a character on foot in his unit."
                )
        return super().check(state, aim)


class LastingAroundWizard(Lasting):
    """A spell on the units near its wizard. Off the map, he may name one besides his own."""

    name = "lasting around the wizard"

    def aims(self, state: State, untargeted: Aim) -> Iterator[Aim]:
        yield untargeted
        yield from (untargeted._replace(target=unit) for unit in units_on_land(state))

    def check(self, state: State, aim: Aim) -> Aim | Refusal:
        if not aim.target:
            return aim
        if as_placed_on_map(state, aim.wizard):
            return Refusal(f"{aim.name} reaches every unit in range. Leave out `target`.")
        if not isinstance(aim.target, Unit):
            return Refusal(f"{aim.name} works only on units.")
        host = host_of(state, aim.target)
        if host.side != aim.wizard.side and not aim.spell.enemy_effects:
            return Refusal(f"{aim.name} works on friends, and {host.name} is not one.")
        if aim.range is not None and aim.spell.range is not None and aim.range > aim.spell.range:
            return Refusal(f"{host.name} is out of the range of {aim.name}.")
        return aim._replace(target=None if host.id == host_of(state, aim.wizard).id else host)
