"""Starts and ends the spells that remain in play, and the rules that spells give to units."""

from typing import Literal

from rules.core.magic import SpellInPlay
from rules.core.orders import Event, Play
from rules.core.units import Unit
from rules.magic.aiming import Aim
from rules.record import replace

Ending = Literal["dispelled", "recast", "wizard lost", "spent"]


class SpellEnded(Event):
    """A spell that remained in play has ended."""

    rules = ("spells-in-play",)

    spell: str
    wizard: str
    why: Ending


def put_in_play(play: Play, aim: Aim, outlives_wizard: bool = False) -> SpellInPlay:
    """Record that a spell remains in play, and return that record."""
    target = aim.target.id if isinstance(aim.target, Unit) else None
    spell = SpellInPlay(
        play.new_id(),
        aim.name,
        aim.wizard.id,
        aim.wizard.side,
        aim.spell.casting,
        target,
        aim.point,
        outlives_wizard,
    )
    play.state = replace(play.state, spells_in_play=(*play.state.spells_in_play, spell))
    return spell


def end_spell(play: Play, spell: SpellInPlay, why: Ending) -> None:
    """Take a spell out of play, with whatever it gave to any unit."""
    others = tuple(other for other in play.state.spells_in_play if other.id != spell.id)
    play.state = replace(play.state, spells_in_play=others)
    for unit in list(play.state.units.values()):
        kept = tuple(one for one in unit.enchantments if one.in_play != spell.id)
        if kept != unit.enchantments:
            play.change(unit, enchantments=kept)
    wizard = play.state.units.get(spell.wizard)
    play.tell(SpellEnded(spell.spell, wizard.name if wizard else spell.side, why))


def end_spells_of(play: Play, wizard: Unit) -> None:
    """End a wizard's spell in play, because he is casting again or reading a scroll."""
    for spell in play.state.spells_in_play:
        if spell.wizard == wizard.id and not spell.outlives_wizard:
            end_spell(play, spell, "recast")


def end_spells_of_lost_wizards(play: Play) -> None:
    """End each spell in play whose wizard is dead or has left the table."""
    for spell in play.state.spells_in_play:
        wizard = play.state.units.get(spell.wizard)
        is_lost = (
            not (wizard and wizard.models) or wizard.returns_at or wizard.slain_part == "rider"
        )
        if is_lost and not spell.outlives_wizard:
            end_spell(play, spell, "wizard lost")


def expire_enchantments(play: Play) -> None:
    """As a turn starts, take from each unit the rules whose spells have run their time."""
    turn = play.state.turn
    for unit in [unit for unit in play.state.units.values() if unit.enchantments]:
        kept = (one for one in unit.enchantments if one.last_turn is None or one.last_turn >= turn)
        play.change(unit, enchantments=tuple(kept))
