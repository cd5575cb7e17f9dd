"""The odds of the fight that a charge would begin."""

from rules.combat.contact import engage
from rules.combat.engagement import Engagement
from rules.core.dice import trial_dice
from rules.core.orders import Play
from rules.core.players import COMPUTER
from rules.core.state import State
from rules.land.charges import Approach
from rules.land.close_combat import engagement_of


def fight_after_charge(state: State, approach: Approach, afraid: bool = False) -> Engagement:
    """Return the fight as it would stand if this charge arrived, its target `afraid` or not."""
    trial = Play(state, trial_dice(), COMPUTER)
    unit, target = approach.unit, approach.target
    number = 1 + max(other.this_turn.charge_number for other in state.units.values())
    trial.change(unit, front=approach.front or unit.front)
    trial.mark_this_turn(unit, charged="arrived", charge_number=number, has_fought=False)
    trial.mark_this_turn(target, afraid=afraid or target.this_turn.afraid)
    engage(trial, unit, target, approach.face)
    return engagement_of(trial.state, unit, target)
