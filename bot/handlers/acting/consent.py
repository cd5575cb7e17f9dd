"""Allowing or refusing a motion."""

import msgspec

from bot.handlers.acting.asking import ask
from bot.handlers.acting.opening import open_game
from bot.handlers.acting.undo import undo_to
from bot.handlers.context import Context, answer
from bot.protocol.queries import Answer, OpenGame
from bot.protocol.reply import Reply
from rules.game.consent import ConsentAsked, ConsentRefused, judges_left
from rules.game.ending import EndGame
from rules.game.seats import Join, TakeChair
from rules.model.players import Motion


@answer.register
async def _answer(query: Answer, context: Context) -> Reply:
    _, entry = await context.load_step(context.game.number, context.game.version)
    (asked,) = entry.events
    assert isinstance(asked, ConsentAsked)
    motion, me = asked.motion, context.player
    unheard = judges_left(context, asked, query.allow)
    if not query.allow:
        refused = [ConsentRefused(motion, me.name)]
        return await context.commit(context.note(query, [*refused], context.game, context.state))
    return await ask(context, motion, unheard) if unheard else await _enact(context, motion)


async def _enact(context: Context, motion: Motion) -> Reply:
    allowed_by = context.player.name
    context.act_for(motion.by)
    match motion.what:
        case "undo":
            return await undo_to(context, motion.to, allowed_by)
        case "join":
            return await context.carry_out(Join(motion.side))
        case "referee":
            return await context.carry_out(TakeChair())
        case "end" if motion.then:
            opening = msgspec.json.decode(motion.then, type=OpenGame)
            return await open_game(opening, context, EndGame("agreed"))
        case "end":
            return await context.carry_out(EndGame("agreed"))
