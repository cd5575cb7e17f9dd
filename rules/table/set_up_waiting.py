"""Which players a game is waiting for, in set-up as well as in play."""

from rules.core.pieces import SIDES
from rules.core.players import COMPUTER, Player
from rules.core.state import State
from rules.table.set_up import is_setting_up, next_need


def waits_on(state: State) -> list[Player]:
    """Return whoever must answer a request, take their turn or get ready.

    A player who has made a request is waiting for its answer, and so holds nothing up.
    """
    asking = {request.motion.by.id for request in state.requests}
    unready = (each for each in holding_up_set_up(state) if each.id not in asking)
    return list(dict.fromkeys((*state.waits_on(), *unready)))


def holding_up_set_up(state: State) -> list[Player]:
    """Return the players who are not ready, except any who must first see the other's force.

    While a side is empty, the game waits for a newcomer and not for anyone seated.
    """
    if not (is_setting_up(state) and all(map(state.players, SIDES))):
        return []
    unready = [seat.player for seat in state.seats if not seat.ready and seat.player != COMPUTER]
    return [each for each in unready if next_need(state, each)] or unready
