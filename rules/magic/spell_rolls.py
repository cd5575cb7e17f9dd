"""Keeps each side's rolls for spells, so that between rivals no change of list gives new dice.

A side's rolls are kept in order. A wizard with no spells takes the first that nobody holds.
"""

from rules.core.characters import units_on_land
from rules.core.magic import SpellRoll
from rules.core.orders import Play
from rules.core.pieces import SIDES, Side
from rules.core.state import State
from rules.core.units import Unit
from rules.magic.wizards import spells_due
from rules.record import replace


def wizards_of(state: State, side: Side) -> list[Unit]:
    """Return a side's living wizards on land who roll for any spells."""
    army = () if state.kind == "sea" else units_on_land(state)
    return [unit for unit in army if unit.side == side and spells_due(unit)]


def _rolls_of(state: State, side: Side) -> list[SpellRoll]:
    """Return a side's rolls. A player who changes sides takes theirs along."""
    sides = {seat.player.id: seat.side for seat in state.seats}
    return [roll for roll in state.spell_rolls if sides.get(roll.player, roll.side) == side]


def unheld_rolls(state: State, side: Side) -> list[SpellRoll]:
    """Return the rolls that a side's next wizards must take, since their first holders are gone."""
    held = {unit.wizardry.roll for unit in state.units.values() if unit.side == side}
    rolls = _rolls_of(state, side) if state.has_rivals and not state.turn else []
    return [roll for roll in rolls if roll.id not in held]


def kept_roll(state: State, wizard: Unit) -> SpellRoll | None:
    """Return the earlier roll that this wizard must take in place of new dice, if any."""
    return next(iter(unheld_rolls(state, wizard.side)), None)


def record_roll(play: Play, wizard: Unit, lore: str, spells: tuple[str, ...]) -> int | None:
    """Between rivals, keep a wizard's spells in place of the roll that he held or had to take."""
    state = play.state
    if not state.has_rivals:
        return None
    own = (roll for roll in state.spell_rolls if roll.id == wizard.wizardry.roll)
    old = next(own, None) or kept_roll(state, wizard)
    player = next((one.id for one in state.players(wizard.side) if one == play.player), "")
    new = SpellRoll(old.id if old else play.new_id(), wizard.side, player, lore, spells)
    rolls = {roll.id: roll for roll in (*state.spell_rolls, new)}
    play.state = replace(play.state, spell_rolls=tuple(rolls.values()))
    return new.id


def forget_outdated_spells(play: Play) -> None:
    """In set-up, take the spells from each wizard whose level or whose place in line has changed.

    Otherwise a player could roll for spare wizards or levels, and keep only the best.
    """
    if play.state.turn or play.state.lists_are_sealed:
        return
    for unit in [unit for unit in play.state.units.values() if unit.wizardry.places_filled]:
        if unit.wizardry.places_filled != spells_due(unit):
            play.change(unit, wizardry=unit.wizardry.as_listed)
    for side in SIDES:
        if unheld := unheld_rolls(play.state, side):
            rolls = _rolls_of(play.state, side)
            earlier = {roll.id for roll in rolls[: rolls.index(unheld[0])]}
            for wizard in wizards_of(play.state, side):
                if wizard.wizardry.roll not in earlier:
                    play.change(wizard, wizardry=wizard.wizardry.as_listed)
