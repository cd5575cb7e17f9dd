"""What spells do to a shot, apart from the numbers to hit with small arms."""

from rules.combat.attack_numbers import SHOOTING
from rules.core.dice import d6_chance
from rules.core.pieces import Section
from rules.core.refusal import Refusal
from rules.core.units import Unit
from rules.core.words import join_words
from rules.data.core import Machine, Missile
from rules.units.effects import Effects, own_effects


def spell_effects(piece: Unit | Section | None) -> Effects:
    """Return the effects that spells have on a shooter or a target. These bind war machines too."""
    if not (isinstance(piece, Unit) and piece.enchantments):
        return Effects()
    spells = {one.spell for one in piece.enchantments}
    return Effects(tuple(one for one in own_effects(piece, SHOOTING).active if one.rule in spells))


def why_spell_stops_shot(
    unit: Unit, target: Unit | Section, name: str, weapon: Missile | Machine
) -> Refusal | None:
    """Return why a spell on a shooter or its target forbids a shot, or None."""
    is_rule_attack = name in unit.rules and unit.rules[name].attack
    if not is_rule_attack and (spells := spell_effects(unit).rules("cannot shoot")):
        return Refusal(f"{unit.name} cannot shoot, because of {join_words(spells)}.")
    adds_own = isinstance(weapon, Missile) and weapon.adds_strength
    strength = weapon.strength + (unit.profile.strength if adds_own else 0)
    for spell, effect, _ in spell_effects(target).of("stops shots"):
        if strength <= effect.amount:
            return Refusal(
                f"{spell} stops shots of Strength {effect.amount} or less at {target.label}."
            )
    return None


def score_to_fire(unit: Unit, weapon: Missile | Machine) -> int | None:
    """Return the score that a spell makes a machine roll before it fires, if any."""
    if isinstance(weapon, Missile) or weapon.method == "bolt":
        return None
    return max(spell_effects(unit).amounts("fires on"), default=None)


def chance_to_fire(unit: Unit, weapon: Missile | Machine) -> float:
    """Return the chance that a weapon passes any roll that a spell makes it take to fire."""
    needs = score_to_fire(unit, weapon)
    return float(d6_chance(needs)) if needs else 1
