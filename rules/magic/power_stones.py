"""Says when a casting roll uses a power stone, which adds dice that are not the pool's."""

from rules.core.state import State
from rules.core.units import Unit
from rules.magic.wizards import dice_of, magic_phase
from rules.units.effects import own_effects


def stones_left(wizard: Unit) -> int:
    """Return how many power stones a wizard has yet to use."""
    return max(0, own_effects(wizard).total("power stones") - wizard.wizardry.stones_used)


def uses_stone(state: State, wizard: Unit, dice: int) -> bool:
    """Return whether a wizard has a stone, and needs it to roll this many dice."""
    most = min(dice_of(wizard).most, magic_phase(state, wizard.side).power)
    return dice > most and bool(stones_left(wizard))
