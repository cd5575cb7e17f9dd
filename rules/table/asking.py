"""Sets whether a player is asked for a kind of decision, or leaves it to the standing orders."""

from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor
from rules.core.players import DecisionKind, Seat
from rules.core.refusal import Refusal, Remedy
from rules.record import replace


class AskingSet(Event):
    """A player chose to be asked about a kind of decision, or not to be."""

    secrecy = "standing orders"
    overtakes_requests = False
    rules = ("decisions",)

    by: str
    kind: DecisionKind
    asks: bool


class SetAsking(Order):
    """Choose whether to be asked. A decision that already waits goes on waiting."""

    is_quick = True
    is_declaration = False
    is_allowed_while_waiting = True

    kind: DecisionKind
    asks: bool

    def carry_out(self, play: Play) -> None:
        seat = seat_for_standing_orders(play)
        others = tuple(kind for kind in seat.asks_about if kind != self.kind)
        play.put_seat(replace(seat, asks_about=(*others, self.kind) if self.asks else others))
        play.tell(AskingSet(play.player.name, self.kind, self.asks))


def seat_for_standing_orders(actor: Actor) -> Seat:
    """Return the player's seat, or refuse if they have none."""
    if seat := actor.state.seat_of(actor.player):
        return seat
    raise Refusal("Only a seated player has standing orders of their own.", remedy=Remedy.JOIN)
