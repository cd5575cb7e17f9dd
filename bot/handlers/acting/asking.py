"""Putting a motion to the other players."""

from bot.handlers.context import Context
from bot.protocol.reply import Reply
from rules.game.consent import ConsentAsked, Judges
from rules.model.players import Motion


async def ask(context: Context, motion: Motion, judges: Judges) -> Reply:
    event = ConsentAsked(motion, judges)
    return await context.commit(context.note(motion, [event], context.game, context.state))
