"""Joining and refereeing, which once play has started need the players' consent."""

from bot.features.context import Context, answer
from bot.ui.queries.general import OfferToReferee, TakeSeat
from bot.ui.reply import Reply
from rules.core.players import Motion
from rules.table.consent import to_allow_joining, to_allow_refereeing
from rules.table.consent_requests import Ask
from rules.table.seats import Join, TakeChair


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
