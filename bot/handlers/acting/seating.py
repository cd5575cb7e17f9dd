"""Joining and refereeing, which once play has started need the players' consent."""

from bot.handlers.context import Context, answer
from bot.protocol.queries import OfferToReferee, TakeSeat
from bot.protocol.reply import Reply
from rules.game.consent import to_allow_joining, to_allow_refereeing
from rules.game.requests import Ask
from rules.game.seats import Join, TakeChair
from rules.model.players import Motion


@answer.register
async def _take_seat(query: TakeSeat, context: Context) -> Reply:
    state = context.state
    order = Join(None if query.newcomer and state.seat_of(context.player) else query.side)
    side = None if state.result else order.side_in(state, context.player)
    if side and (sides := to_allow_joining(context, side)):
        return await context.carry_out(Ask(Motion("join", context.player, side=side), sides))
    return await context.carry_out(order)


@answer.register
async def _offer_to_referee(query: OfferToReferee, context: Context) -> Reply:
    if sides := to_allow_refereeing(context):
        TakeChair().check(context.state, context.player)
        return await context.carry_out(Ask(Motion("referee", context.player), sides))
    return await context.carry_out(TakeChair())
