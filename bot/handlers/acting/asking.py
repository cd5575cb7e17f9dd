"""Putting a motion to the other players."""

from bot.handlers.context import Context
from bot.protocol.reply import Reply
from rules import Player, State
from rules.game.consent import ConsentAsked, Motion
from rules.model.pieces import Side, enemy_of
from rules.model.state import COMPUTER


def people(state: State, side: Side | None = None) -> tuple[Player, ...]:
    return tuple(player for player in state.players(side) if player != COMPUTER)


def opponents(context: Context) -> tuple[Player, ...]:
    """The people whose consent this player would need. The computer agrees to anything."""
    seat = context.state.seat_of(context.player)
    return people(context.state, enemy_of(seat.side)) if seat else ()


async def ask(context: Context, motion: Motion, *judges: tuple[Player, ...]) -> Reply:
    event = ConsentAsked(motion, judges)
    return await context.commit(context.note(motion, [event], context.game, context.state))
