"""Rolls the hits of any spell, with the panic and fires that follow, and forecasts the same."""

import math
from collections.abc import Iterable, Sequence

from shapely.geometry.base import BaseGeometry

from rules.board.geometry import gap
from rules.board.shapes import footprint, placed_terrain
from rules.combat.attack_numbers import IMPOSSIBLE, Attack, attack_numbers
from rules.combat.chances import Chances
from rules.combat.hit_odds import victims_in
from rules.combat.kills import crediting_kills
from rules.combat.panic import resolve_losses
from rules.combat.shots_at_characters import inflict_shots
from rules.combat.wounds import Harm, Hits, wounds_left_in
from rules.core.dice import d6_chance
from rules.core.magic import SpellInPlay
from rules.core.orders import Event, Play
from rules.core.pieces import Section
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import halves
from rules.data.fire import FIRE
from rules.data.special_rules import Spell
from rules.fire.flaming_attacks import terrain_hit_by_flames
from rules.fire.spreading import can_catch, light_terrain, needs_to_catch
from rules.land.machine_odds import WoundsById, mean_wounds
from rules.land.shot_hits import HitGroup, HitsOnUnit
from rules.land.war_machines import NearMiss, roll_forced_panic, roll_hits_on_units
from rules.land.wound_values import burning_worth, wounds_worth
from rules.magic.aiming import Aim
from rules.magic.spell_kind import Forecast
from rules.parsing.numbers import Amount, read_amount

HitChances = Iterable[tuple[HitsOnUnit, float]]  # each set of hits that may fall, with its chance


class SpellHit(Event):
    """A spell has put hits on one or more units."""

    rules = ("spell-hits", "wounding", "saves")

    spell: str
    target: str
    harms: tuple[Harm, ...]
    near_misses: tuple[NearMiss, ...] = ()


class OthersLeftToPlayers(Event):
    """A spell could reach more units than its target, but the bot has no map to find them on."""

    rules = ("spell-hits",)

    spell: str


def hits_of(spell: Spell) -> Amount:
    """Return the dice for the number of a spell's hits."""
    assert spell.attack
    return read_amount(spell.attack.hits)


def attack_of(aim: Aim) -> Attack:
    """Return the attack that each of a spell's hits makes."""
    return _attack(aim.spell, aim.wizard.name)


def _attack(spell: Spell, by: str) -> Attack:
    hit = spell.attack
    assert hit
    return Attack(
        hit.strength,
        armour=hit.armour,
        piercing=hit.piercing,
        flaming=hit.flaming,
        magical=True,
        by=by,
        is_only_fire=hit.flaming,
    )


def shared_hits(unit: Unit, attack: Attack, number: int) -> HitsOnUnit:
    """Return hits on a unit that are shared out as shots are."""
    return HitsOnUnit(unit, (HitGroup(number, attack),), is_shared=True)


def random_hits(unit: Unit, attack: Attack, numbers: Chances) -> HitChances:
    """Return each number of shared hits that a unit may take, with its chance."""
    return [(shared_hits(unit, attack, number), chance) for number, chance in numbers.items()]


def why_unhurt(
    state: State, aim: Aim, attack: Attack, models: Sequence[Unit] = ()
) -> Refusal | None:
    """Return a refusal if an attack can wound none of these models, or of the target's."""
    models = models or [victim.unit for victim in victims_in(state, aim.unit)]
    if any(attack_numbers(state, attack, model).wound != IMPOSSIBLE for model in models):
        return None
    why = f"at Strength {attack.strength}"
    if attack.is_only_fire and "fire-immune" in aim.unit.rules:
        why = "(immune to fire)"
    return Refusal(f"{aim.name} cannot hurt {aim.unit.name} {why}. Choose another target.")


def terrain_reached(state: State, aim: Aim, area: BaseGeometry | None) -> list[Section]:
    """Return the terrain that a spell tests for fire. Off the bot's map it has no `area`."""
    if not aim.spell.is_flaming:
        return []
    if area is None:
        reached = terrain_hit_by_flames(state, aim.target) if aim.target else []
    else:
        reached = [one for one in placed_terrain(state) if gap(area, footprint(one)) <= FIRE.reach]
    return [section for section in reached if can_catch(state, section)]


def resolve_spell_hits(
    play: Play,
    aim: Aim,
    struck: Sequence[HitsOnUnit],
    area: BaseGeometry | None = None,
    wounds_panic: bool = False,
) -> None:
    """Roll a spell's hits, and then the panic and the fires that follow.

    With `wounds_panic`, any wound makes a unit test.
    """
    reached = terrain_reached(play.state, aim, area)
    near_misses, harms, victims = roll_hits_on_units(play, aim.wizard, struck)
    if struck:
        named = aim.target if isinstance(aim.target, Unit) else struck[0].unit
        play.tell(SpellHit(aim.name, named.name, harms, near_misses), *victims)
    hurt = [one for one in victims if wounds_left_in([play.current(one)]) < wounds_left_in([one])]
    resolve_losses(play, *victims, by=aim.wizard)
    if wounds_panic:
        roll_forced_panic(play, hurt, aim.wizard)
    light_terrain(play, reached, aim.wizard.name, "spell")


def forecast_hits(
    state: State, aim: Aim, chances: HitChances, area: BaseGeometry | None = None
) -> Forecast:
    """Return the worth of the hits that a spell may cause, and of the fires that it may start."""
    return forecast_wounds(state, aim, mean_wounds(state, chances), area)


def forecast_wounds(
    state: State, aim: Aim, wounds: WoundsById, area: BaseGeometry | None = None
) -> Forecast:
    """Return the worth of a spell's average wounds, and of the fires that it may start."""
    side = aim.wizard.side
    catches = {
        section: float(d6_chance(needs_to_catch(state, section.category)))
        for section in terrain_reached(state, aim, area)
    }
    points = wounds_worth(state, side, wounds)
    points += sum(chance * burning_worth(state, side, one) for one, chance in catches.items())
    own = sum(amount for key, amount in wounds.items() if state.units[key].side == side)
    theirs = sum(wounds.values()) - own
    phrases = [_wounds_text(theirs)] if theirs or isinstance(aim.target, Unit) else []
    phrases += [f"{_wounds_text(own)} on friends"] if own else []
    if isinstance(aim.target, Section):
        phrases.append(f"{catches.get(aim.target, 0):.0%} to catch fire")
    elif catches:
        phrases.append(f"{1 - math.prod(1 - one for one in catches.values()):.0%} to start a fire")
    return Forecast(points, ", ".join(phrases))


def _wounds_text(wounds: float) -> str:
    amount = halves(wounds)
    if amount == "0":
        return "under ½ wound"
    return f"about {amount} {'wound' if amount in ('½', '1') else 'wounds'}"


def roll_hits_in_play(play: Play, spell: SpellInPlay, unit: Unit, number: int) -> None:
    """Roll and report some hits from a spell in play. The caller then resolves the losses."""
    assert spell.definition
    hits = Hits(number, _attack(spell.definition, spell.spell), dealt_by=spell.side)
    with crediting_kills(play, *filter(None, [play.state.units.get(spell.wizard)])):
        harms = tuple(inflict_shots(play, unit, hits))
    play.tell(SpellHit(spell.spell, unit.name, harms), unit)
