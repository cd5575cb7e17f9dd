"""Joining and refereeing, which once play has started need the players' leave."""

from bot.handlers.acting.asking import ask, people
from bot.handlers.context import Sitting, answer
from bot.protocol.queries import OfferToReferee, TakeSeat
from bot.protocol.reply import Reply
from rules.game.consent import Motion
from rules.game.seats import Join, TakeChair
from rules.model.pieces import SIDES
from rules.model.state import COMPUTER


@answer.register
async def _take_seat(query: TakeSeat, sitting: Sitting) -> Reply:
    order, state = Join(query.side), sitting.state
    if state.turn and not state.result:
        # Or a friend could join the other side, and allow any undo.
        side = order.side_in(state, sitting.player)
        if allies := people(state, side):
            return await ask(sitting, Motion("join", sitting.player, side=side), allies)
    return await sitting.carry_out(order)


@answer.register
async def _offer_to_referee(query: OfferToReferee, sitting: Sitting) -> Reply:
    order, state = TakeChair(), sitting.state
    sides = [players for side in SIDES if (players := people(state, side))]
    interested = sitting.player.id in state.former
    committed = (
        state.turn or state.referee or any(s.ready for s in state.seats if s.player != COMPUTER)
    )
    if sides and not state.result and (interested or (committed and not sitting.manager)):
        order.check(state, sitting.player)
        return await ask(sitting, Motion("referee", sitting.player), *sides)
    return await sitting.carry_out(order)
