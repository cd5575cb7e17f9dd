"""Settles by the standing orders a decision that nobody has answered."""

from rules.core.decisions import DEADLINE
from rules.core.orders import Event, Order, Play
from rules.core.pieces import Side
from rules.core.refusal import Refusal
from rules.land.reactions import DecisionEnded, roll_waiting_charges
from rules.magic.dispelling import settle_waiting_cast


class DeadlinePassed(Event):
    """A side did not answer in time, so its standing orders decided."""

    rules = ("decisions",)

    side: Side


class PassDeadline(Order):
    """Settle the waiting decision by the standing orders. The bot gives this, and no player."""

    is_declaration = False
    for_players = False
    is_allowed_while_waiting = True

    def carry_out(self, play: Play) -> None:
        if play.player != DEADLINE or not (decision := play.state.decision):
            raise Refusal("No decision has run out of time.")
        play.tell(DeadlinePassed(decision.side))
        settle_by_standing_orders(play)
        play.tell(DecisionEnded(play.state.active))


def settle_by_standing_orders(play: Play) -> None:
    """Meet any spell that waits, and roll every charge that does."""
    settle_waiting_cast(play)
    roll_waiting_charges(play)


def settle_if_nobody_can_answer(play: Play) -> None:
    """Let the standing orders decide if the side that was asked has no player left."""
    decision = play.state.decision
    if decision and not play.state.people(decision.side):
        settle_by_standing_orders(play)
        play.tell(DecisionEnded(play.state.active))
