"""Starts and ends the spells that remain in play."""

from typing import Literal

from rules.core.magic import SpellInPlay
from rules.core.orders import Event, Play
from rules.core.state import State
from rules.core.units import Unit
from rules.magic.aiming import Aim
from rules.record import replace

Ending = Literal["dispelled", "recast", "wizard lost"]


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


def update_in_play(play: Play, spell: SpellInPlay) -> None:
    """Replace the spell in play that has the same id with this one."""
    spells = (spell if old.id == spell.id else old for old in play.state.spells_in_play)
    play.state = replace(play.state, spells_in_play=tuple(spells))


def without_spell(state: State, lasting: SpellInPlay) -> State:
    """Return the game without a spell in play, or whatever it gave to any unit."""
    units = {
        key: replace(unit, enchantments=kept)
        for key, unit in state.units.items()
        if (kept := tuple(one for one in unit.enchantments if one.in_play != lasting.id))
        != unit.enchantments
    }
    others = tuple(other for other in state.spells_in_play if other.id != lasting.id)
    return replace(state, units={**state.units, **units}, spells_in_play=others)


def end_spell(play: Play, spell: SpellInPlay, why: Ending) -> None:
    """Take a spell out of play, with whatever it gave to any unit."""
    play.state = without_spell(play.state, spell)
    wizard = play.state.units.get(spell.wizard)
    play.tell(SpellEnded(spell.spell, wizard.name if wizard else spell.side, why))


def ended_by_casting(state: State, wizard: Unit) -> list[SpellInPlay]:
    """Return the spells in play that would end if this wizard cast another."""
    own = (lasting for lasting in state.spells_in_play if lasting.wizard == wizard.id)
    return [lasting for lasting in own if not lasting.outlives_wizard]


def end_spells_of(play: Play, wizard: Unit) -> None:
    """End a wizard's spell in play, because he is casting again or reading a scroll."""
    for spell in ended_by_casting(play.state, wizard):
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
