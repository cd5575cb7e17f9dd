"""Handles Allow and Refuse, and the requests to join or referee that may need them."""

import msgspec

from bot.features.context import Context, answer
from bot.features.game.new_game import open_game
from bot.features.game.undo import undo_to
from bot.ui.queries.general import Answer, OfferToReferee, OpenGame, TakeSeat
from bot.ui.reply import Reply
from rules.core.players import Motion
from rules.record import replace
from rules.table.consent import (
    AskConsent,
    DeclineRequest,
    find_request,
    sides_left_to_allow,
    sides_to_allow_joining,
    sides_to_allow_refereeing,
    without_request,
)
from rules.table.declarations import CarryOutAllowed
from rules.table.ending import EndGame
from rules.table.seats import BecomeReferee, Join
from rules.table.set_up import waits_on


@answer.register
async def _answer_request(query: Answer, context: Context) -> Reply:
    request = find_request(context.state, query.request)
    if not query.allow:
        return await context.carry_out(DeclineRequest(request.id))
    if sides_to_ask := sides_left_to_allow(context, request, allow=True):
        return await context.carry_out(AskConsent(request.motion, sides_to_ask))
    judge = context.player
    context.act_for(request.motion.by, without_request(context.game.state, request))
    reply = await _carry_out_motion(context, request.motion, judge.name)
    # The player who allowed it is not pinged, unless the game now waits on them.
    awaited = any(player.id == judge.id for player in waits_on(context.state))
    ping = [player for player in reply.ping if player.id != judge.id or awaited]
    return replace(reply, ping=ping)


async def _carry_out_motion(context: Context, motion: Motion, allowed_by: str) -> Reply:
    """Do what a request asked for, now that it has been allowed."""
    match motion.what:
        case "undo":
            return await undo_to(context, motion.to, allowed_by)
        case "correct":
            return await context.carry_out(CarryOutAllowed(motion.then or "", allowed_by))
        case "join":
            return await context.carry_out(Join(motion.side))
        case "referee":
            return await context.carry_out(BecomeReferee())
        case "end" if motion.then:
            opening = msgspec.json.decode(motion.then, type=OpenGame)
            return await open_game(opening, context, EndGame("agreed"))
        case "end":
            return await context.carry_out(EndGame("agreed", motion.leader))


@answer.register
async def _take_seat(query: TakeSeat, context: Context) -> Reply:
    state = context.state
    order = Join(None if query.newcomer and state.seat_of(context.player) else query.side)
    side = None if state.result else order.side_in(state, context.player)
    if side and (sides := sides_to_allow_joining(context, side)):
        return await context.carry_out(AskConsent(Motion("join", context.player, side=side), sides))
    return await context.carry_out(order)


@answer.register
async def _offer_to_referee(query: OfferToReferee, context: Context) -> Reply:
    if sides := sides_to_allow_refereeing(context):
        BecomeReferee().check(context.state, context.player)
        return await context.carry_out(AskConsent(Motion("referee", context.player), sides))
    return await context.carry_out(BecomeReferee())
