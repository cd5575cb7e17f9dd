"""Gives units the effects of a spell, and keeps those effects on the units that it reaches."""

from rules.board.shapes import distance
from rules.board.unit_positions import as_placed_on_map
from rules.combat.leadership_numbers import roll_leadership_test
from rules.core.characters import host_of, separate_units, units_on_land
from rules.core.dice import TotalTest
from rules.core.magic import Enchantment, SpellInPlay
from rules.core.orders import Event, Play
from rules.core.pieces import Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.magic import SPELLS
from rules.data.special_rules import SpecialRule, Spell
from rules.magic.aiming import Aim
from rules.magic.wizards import spells_of
from rules.record import replace
from rules.units.effects import with_living_characters


class SpellResisted(Event):
    """A unit has taken a Leadership test to end a spell that is on it."""

    rules = ("lasting-spells",)

    unit: str
    spell: str
    test: TotalTest


def next_turn_of(state: State, side: Side) -> int:
    """Return the number of a side's next turn, which is never the current one."""
    is_next = side == state.active if not state.turn else side != state.active
    return state.turn + (1 if is_next else 2)


def enchant(play: Play, given: dict[int, Enchantment]) -> None:
    """Put each enchantment on the unit with its id, in place of any from an earlier casting."""
    for unit_id, enchantment in given.items():
        unit, same = play.state.units[unit_id], (enchantment.spell, enchantment.in_play)
        others = (one for one in unit.enchantments if (one.spell, one.in_play) != same)
        play.change(unit, enchantments=(*others, enchantment))


def enchantments_from(state: State, aim: Aim, in_play: int | None = None) -> dict[int, Enchantment]:
    """Return what a spell gives to each unit that it reaches now, by that unit's id."""
    spell, found = aim.spell, {}
    for unit in _units_reached(state, aim):
        is_enemy_in_area = spell.target == "area" and unit.side != aim.wizard.side
        rule = SpecialRule(
            effects=spell.enemy_effects if is_enemy_in_area else spell.effects,
            grants=() if is_enemy_in_area else spell.grants,
            kept_by="rider" if _is_for_one_model(spell) else "both",
            weapon="hand weapon" if spell.is_weapon else None,
        )
        ends = {"this turn": state.turn, "the next turn": next_turn_of(state, unit.side)}
        if rule.effects or rule.grants:
            found[unit.id] = Enchantment(aim.name, rule, ends.get(spell.lasts or ""), in_play)
    return found


def _is_for_one_model(spell: Spell) -> bool:
    return spell.target == "self" or spell.picks_model


def _units_reached(state: State, aim: Aim) -> list[Unit]:
    """Return the living units that a spell is on, with the characters in them."""
    named = state.units.get(aim.target.id) if aim.target else None
    hosts = [named] if named and named.models else []
    if _is_for_one_model(aim.spell):
        return hosts
    if aim.spell.target == "area":
        hosts = _units_around(state, aim, hosts)
    return [member for host in hosts for member in with_living_characters(state, host)]


def _units_around(state: State, aim: Aim, named: list[Unit]) -> list[Unit]:
    """Return the units in range of a wizard. Off the map, they are his own and any named one."""
    if not (wizard := as_placed_on_map(state, aim.wizard)):
        return [host_of(state, aim.wizard), *named]
    grounded = (
        unit for unit in separate_units(state) if unit.pose and unit.position != "flying-high"
    )
    return [unit for unit in grounded if distance(wizard, unit) <= (aim.spell.range or 0)]


def expire_enchantments(play: Play) -> None:
    """As a turn starts, take from each unit the rules whose spells have run their time."""
    turn = play.state.turn
    for unit in [unit for unit in play.state.units.values() if unit.enchantments]:
        kept = (one for one in unit.enchantments if one.last_turn is None or one.last_turn >= turn)
        play.change(unit, enchantments=tuple(kept))


def update_enchantments(play: Play) -> None:
    """Keep each spell in play on the units that it now reaches, and end any that flight breaks."""
    for in_play in play.state.spells_in_play:
        _follow_spell(play, in_play)
    for unit in [unit for unit in play.state.units.values() if unit.enchantments]:
        if host_of(play.state, unit).fleeing:
            kept = (
                one for one in unit.enchantments if not one.rule.has_effect("lost when fleeing")
            )
            play.change(unit, enchantments=tuple(kept))


def _follow_spell(play: Play, in_play: SpellInPlay) -> None:
    """Give a spell in play to the units that have come under it, and take it from the others."""
    state, wizard = play.state, play.state.units.get(in_play.wizard)
    spell = (SPELLS | spells_of(wizard)).get(in_play.spell) if wizard else None
    if not (wizard and spell and (spell.effects or spell.grants)):
        return
    aim = Aim(wizard, in_play.spell, spell, state.units.get(in_play.target or 0))
    due = enchantments_from(state, aim, in_play.id)
    for unit in list(state.units.values()):
        others = tuple(one for one in unit.enchantments if one.in_play != in_play.id)
        if unit.id not in due and others != unit.enchantments:
            play.change(unit, enchantments=others)
        elif unit.id in due and others == unit.enchantments:
            enchant(play, {unit.id: due[unit.id]})


def roll_to_resist_spells(play: Play) -> None:
    """As a turn starts, test each of the active side's units that may end a spell by doing so."""
    for unit in units_on_land(play.state):
        unit = play.current(unit)
        for one in unit.enchantments if unit.side == play.state.active else ():
            host = host_of(play.state, unit)
            is_hosts_too = host.id != unit.id and one in host.enchantments
            if one.rule.has_effect("lost by passing a test") and not is_hosts_too:
                _roll_to_resist(play, unit, one.spell)


def _roll_to_resist(play: Play, unit: Unit, spell: str) -> None:
    test = roll_leadership_test(play, unit, "test")
    for member in with_living_characters(play.state, play.current(unit)) if test.passed else ():
        kept = tuple(one for one in member.enchantments if one.spell != spell)
        play.add(replace(member, enchantments=kept))
    play.tell(SpellResisted(unit.name, spell, test), unit)
