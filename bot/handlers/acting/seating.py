"""Joining and refereeing, which once play has started need the players' consent."""

from bot.handlers.acting.asking import ask
from bot.handlers.context import Context, answer
from bot.protocol.queries import OfferToReferee, TakeSeat
from bot.protocol.reply import Reply
from rules.game.consent import judges_of_joining, judges_of_refereeing
from rules.game.seats import Join, TakeChair
from rules.model.players import Motion


@answer.register
async def _take_seat(query: TakeSeat, context: Context) -> Reply:
    order, state = Join(query.side), context.state
    side = None if state.result else order.side_in(state, context.player)
    if side and (judges := judges_of_joining(state, side)):
        return await ask(context, Motion("join", context.player, side=side), judges)
    return await context.carry_out(order)


@answer.register
async def _offer_to_referee(query: OfferToReferee, context: Context) -> Reply:
    if judges := judges_of_refereeing(context):
        TakeChair().check(context.state, context.player)
        return await ask(context, Motion("referee", context.player), judges)
    return await context.carry_out(TakeChair())
