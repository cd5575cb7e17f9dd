"""Joining and refereeing, which once play has started need the players' consent."""

from bot.handlers.acting.asking import ask, people
from bot.handlers.context import Context, answer
from bot.protocol.queries import OfferToReferee, TakeSeat
from bot.protocol.reply import Reply
from rules.game.consent import Motion
from rules.game.seats import Join, TakeChair
from rules.model.pieces import SIDES
from rules.model.state import COMPUTER


@answer.register
async def _take_seat(query: TakeSeat, context: Context) -> Reply:
    order, state = Join(query.side), context.state
    if state.turn and not state.result:
        # Or a friend could join the other side, and allow any undo.
        side = order.side_in(state, context.player)
        if allies := people(state, side):
            return await ask(context, Motion("join", context.player, side=side), allies)
    return await context.carry_out(order)


@answer.register
async def _offer_to_referee(query: OfferToReferee, context: Context) -> Reply:
    order, state = TakeChair(), context.state
    sides = [players for side in SIDES if (players := people(state, side))]
    interested = context.player.id in state.former
    committed = (
        state.turn or state.referee or any(s.ready for s in state.seats if s.player != COMPUTER)
    )
    if sides and not state.result and (interested or (committed and not context.manager)):
        order.check(state, context.player)
        return await ask(context, Motion("referee", context.player), *sides)
    return await context.carry_out(order)
