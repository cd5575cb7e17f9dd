"""Spells that put a number of hits on one unit, or set terrain alight."""

from rules.combat.attack_numbers import Attack, attack_numbers
from rules.combat.panic import resolve_losses
from rules.combat.shots_at_characters import inflict_shots
from rules.combat.wounds import Harm, Hits
from rules.core.orders import Event, Play
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import halves
from rules.fire.flaming_attacks import terrain_hit_by_flames
from rules.fire.spreading import light_terrain
from rules.land.wound_values import points_per_wound
from rules.magic.aiming import Aim
from rules.magic.spell_kind import Forecast, SpellKind
from rules.parsing.numbers import read_amount


class SpellHit(Event):
    """A spell has put hits on a unit."""

    rules = ("wounding", "saves")

    spell: str
    target: str
    harms: tuple[Harm, ...]


def attack_of(aim: Aim) -> Attack:
    """Return the attack that each of a spell's hits makes."""
    hit = aim.spell.attack
    assert hit
    return Attack(
        hit.strength,
        armour=hit.armour,
        piercing=hit.piercing,
        flaming=hit.flaming,
        magical=True,
        by=aim.wizard.name,
    )


class HitsOnOneTarget(SpellKind):
    name = "hits"

    def take_effect(self, play: Play, aim: Aim) -> None:
        assert aim.target and aim.spell.attack
        reached = terrain_hit_by_flames(play.state, aim.target) if aim.spell.is_flaming else []
        if isinstance(aim.target, Unit):
            target = play.current(aim.target)
            number = read_amount(aim.spell.attack.hits).roll(play.dice.to("hits", aim.wizard.name))
            hits = Hits(number, attack_of(aim), dealt_by=aim.wizard.side)
            play.tell(
                SpellHit(aim.name, target.name, (*inflict_shots(play, target, hits),)), target
            )
            resolve_losses(play, target, by=aim.wizard)
        light_terrain(play, reached, None)

    def forecast(self, state: State, aim: Aim) -> Forecast:
        if not (isinstance(aim.target, Unit) and aim.spell.attack):
            return Forecast(0, "may set it alight")
        each = attack_numbers(state, attack_of(aim), aim.target).mean_wounds
        wounds = read_amount(aim.spell.attack.hits).mean * each
        return Forecast(wounds * points_per_wound(aim.target), f"about {halves(wounds)} wounds")
