"""Putting a motion to the other players."""

from bot.handlers.context import Sitting
from bot.protocol.reply import Reply
from rules import Player, State
from rules.game.consent import LeaveAsked, Motion
from rules.model.pieces import Side, enemy_of
from rules.model.state import COMPUTER


def people(state: State, side: Side | None = None) -> tuple[Player, ...]:
    return tuple(player for player in state.players(side) if player != COMPUTER)


def opponents(sitting: Sitting) -> tuple[Player, ...]:
    """The people whose leave this player would need. The computer agrees to anything."""
    seat = sitting.state.seat_of(sitting.player)
    return people(sitting.state, enemy_of(seat.side)) if seat else ()


async def ask(sitting: Sitting, motion: Motion, *judges: tuple[Player, ...]) -> Reply:
    event = LeaveAsked(motion, judges)
    return await sitting.commit(sitting.note(motion, [event], sitting.game, sitting.state))
