"""Says what a spell in play is still worth to the side that cast it."""

from rules.core.magic import SpellInPlay
from rules.core.state import State
from rules.core.units import Unit
from rules.data.magic import SPELLS
from rules.magic.aiming import Aim
from rules.magic.kinds import kind_of
from rules.magic.wizards import spells_of
from rules.record import replace


def worth_in_play(state: State, lasting: SpellInPlay) -> float:
    """Return the points that casting this spell afresh would promise, if it were not in play."""
    state = _without(state, lasting)
    wizard, target = state.units.get(lasting.wizard), state.units.get(lasting.target or 0)
    spell = wizard and (spells_of(wizard).get(lasting.spell) or SPELLS.get(lasting.spell))
    if not (wizard and spell) or (lasting.target and not (target and target.models)):
        return 0
    aim = Aim(wizard, lasting.spell, spell, target, lasting.point)
    return max(0, kind_of(spell).forecast(state, aim).points)


def ended_by_casting(state: State, wizard: Unit) -> list[SpellInPlay]:
    """Return the spells in play that would end if this wizard cast another."""
    own = (lasting for lasting in state.spells_in_play if lasting.wizard == wizard.id)
    return [lasting for lasting in own if not lasting.outlives_wizard]


def _without(state: State, lasting: SpellInPlay) -> State:
    units = {
        key: replace(unit, enchantments=kept)
        for key, unit in state.units.items()
        if (kept := tuple(one for one in unit.enchantments if one.in_play != lasting.id))
        != unit.enchantments
    }
    others = tuple(other for other in state.spells_in_play if other.id != lasting.id)
    return replace(state, units={**state.units, **units}, spells_in_play=others)
