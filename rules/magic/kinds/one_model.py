"""Spells that strike one chosen model, who may be a character in a unit."""

from rules.combat.attack_numbers import Attack, attack_numbers
from rules.combat.chances import mean
from rules.combat.crews import as_passenger
from rules.combat.hit_odds import Attacks, Victim, wounds_taken
from rules.combat.panic import resolve_losses
from rules.combat.wounds import Hits, inflict_on_model, rider_alone, take_wounds
from rules.core.dice import ScoreRolls, d6_chance
from rules.core.magic import Enchantment
from rules.core.orders import Event, Play
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE
from rules.data.special_rules import Effect, SpecialRule
from rules.fire.spreading import light_terrain
from rules.land.wound_values import points_per_wound
from rules.magic.aiming import Aim
from rules.magic.enchantments import enchant
from rules.magic.kinds.hits import ground_covered
from rules.magic.spell_hits import SpellHit, attack_of, forecast_wounds, terrain_reached, why_unhurt
from rules.magic.spell_kind import Forecast, SpellKind

UNSTOPPED_BY_ARMOUR = Attack(armour=False, magical=True)
SPARE_WOUND_SHARE = 0.25  # of the points of a wizard's Wound, which gaining one is worth


class WoundStolen(Event):
    """A spell has tried to take a Wound from a model, and give it to its wizard."""

    spell: str
    wizard: str
    target: str
    ward: ScoreRolls
    regenerated: ScoreRolls
    is_slain: bool
    left: int  # the target's models

    @property
    def topics(self) -> tuple[str, ...]:
        return (f"spell {self.spell}", "spell-hits")


def _chosen_model(state: State, aim: Aim) -> Unit:
    """Return the model that a spell strikes, with the saves that he has."""
    return as_passenger(state, rider_alone(aim.unit))


def _gain_wound(play: Play, wizard: Unit, spell: str) -> None:
    """Heal one of a wizard's Wounds, or else give him one more for the battle."""
    if wizard.wounded:
        play.change(wizard, wounded=wizard.wounded - 1)
    elif wizard.models == 1 and wizard.wounds_each < CORE.highest_characteristic:
        gained = sum(
            one.rule.effects[0].amount for one in wizard.enchantments if one.spell == spell
        )
        rule = SpecialRule(effects=(Effect("wounds", gained + 1),), kept_by="rider")
        enchant(play, {wizard.id: Enchantment(spell, rule)})


class HitByArmour(SpellKind):
    """One hit on a chosen model, which is stronger the better his armour is."""

    name = "hit by armour"

    def check(self, state: State, aim: Aim) -> Aim | Refusal:
        checked = super().check(state, aim)
        if isinstance(checked, Aim) and isinstance(checked.target, Unit):
            model = _chosen_model(state, checked)
            return why_unhurt(state, checked, self._attack(state, checked), [model]) or checked
        return checked

    def take_effect(self, play: Play, aim: Aim) -> None:
        reached = terrain_reached(play.state, aim, ground_covered(play.state, aim))
        if isinstance(aim.target, Unit):
            unit = play.current(aim.target)
            hit = Hits(1, self._attack(play.state, aim), dealt_by=aim.wizard.side)
            play.tell(SpellHit(aim.name, unit.name, (inflict_on_model(play, unit, hit),)), unit)
            resolve_losses(play, unit, by=aim.wizard)
        light_terrain(play, reached, aim.wizard.name, "spell")

    def forecast(self, state: State, aim: Aim) -> Forecast:
        wounds = {}
        if isinstance(aim.target, Unit):
            model, hit = _chosen_model(state, aim), Attacks(1, self._attack(state, aim))
            wounds[model.id] = mean(wounds_taken(state, model, Victim(model, 1), [hit]))
        return forecast_wounds(state, aim, wounds, ground_covered(state, aim))

    def _attack(self, state: State, aim: Aim) -> Attack:
        attack, figure = attack_of(aim), aim.spell.figure
        save = attack_numbers(state, attack._replace(strength=1), _chosen_model(state, aim)).armour
        if save > figure("light save"):
            return attack
        weight = "light" if save == figure("light save") else "heavy"
        return attack._replace(strength=figure(f"{weight} strength"))


class StolenWound(SpellKind):
    """A chosen model loses a Wound unless a ward or regeneration saves it. The wizard gains it."""

    name = "stolen wound"

    def take_effect(self, play: Play, aim: Aim) -> None:
        unit, wizard = play.current(aim.unit), play.current(aim.wizard)
        numbers = attack_numbers(play.state, UNSTOPPED_BY_ARMOUR, _chosen_model(play.state, aim))
        ward = play.dice.to("ward", unit.name).handful(1, numbers.ward)
        dice = play.dice.to("regenerate", unit.name)
        regained = dice.handful(1 - ward.passed, numbers.regeneration)
        wounds = 1 - ward.passed - regained.passed
        fallen = take_wounds(play, unit, wounds)
        if wounds:
            _gain_wound(play, wizard, aim.name)
        left = unit.models - fallen
        event = WoundStolen(aim.name, wizard.name, unit.name, ward, regained, bool(fallen), left)
        play.tell(event, wizard, unit)
        resolve_losses(play, unit, by=wizard)

    def forecast(self, state: State, aim: Aim) -> Forecast:
        numbers = attack_numbers(state, UNSTOPPED_BY_ARMOUR, _chosen_model(state, aim))
        chance = float((1 - d6_chance(numbers.ward)) * (1 - d6_chance(numbers.regeneration)))
        points = points_per_wound(aim.unit) + SPARE_WOUND_SHARE * points_per_wound(aim.wizard)
        words = "steals a Wound" if chance == 1 else f"{chance:.0%} to steal a Wound"
        return Forecast(chance * points, words)
