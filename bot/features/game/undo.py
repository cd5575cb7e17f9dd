"""Handles undo, which takes orders back by appending an earlier state."""

from functools import partial
from typing import NamedTuple

from bot.features.context import Context, answer
from bot.features.game.narration.entries import attributed_summary
from bot.features.game.narration.game import is_league_ruling
from bot.stored_records import Entry
from bot.ui.queries.general import Undo
from bot.ui.reply import Reply
from rules.core.players import COMPUTER, Motion
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.words import count
from rules.land.charges import ChargeDeclared, UnitCharged
from rules.land.reactions import ChargeLapsed
from rules.magic.dispelling import DispelAsked, ScrollRead, SpellLetThrough
from rules.table.consent import AskConsent, sides_to_allow_undo
from rules.table.new_game import GameOpened
from rules.table.seats import BecameReferee, Joined, Left
from rules.table.showing_lists import ListsShown
from rules.table.switches import CLOCK, OptionSet
from rules.table.turn_clock import THE_CLOCK, TimeRanOut
from rules.table.turns import TurnBegan
from rules.table.undo import Undone, rewind

MOST_LISTED = 30


@answer.register
async def _undo_or_ask(query: Undo, context: Context) -> Reply:
    if context.state.result:
        raise Refusal("This game is over and its dice seed is out, so nothing can be undone.")
    to = await _last_human_order(context) - 1 if query.to is None else query.to
    to_undo = await _find_orders_to_undo(context, to)
    last, *earlier = to_undo.newest
    own = last.player.id == context.player.id
    # A slip is a player's own last order, if it rolled no dice, did not end the turn, and was no
    # charge, which shows something of the enemy's standing orders.
    slip = own and not earlier and not last.dice and not _commits_player(last)
    if not slip and not to_undo.earlier and all(map(_is_seating, to_undo.newest)):
        raise Refusal(
            "Only a player's own last order can change who is seated. Give `to` a number from "
            "`/game log` to go further back."
        )
    if not (sides := sides_to_allow_undo(context, slip)):
        return await undo_to(context, to, own_slip=slip)
    listed = await context.compute(partial(_undo_lines, to_undo, own_slip=False))
    motion = Motion("undo", context.player, ("That would undo:", *listed), to)
    return await context.carry_out(AskConsent(motion, sides))


async def undo_to(
    context: Context, to: int, allowed_by: str | None = None, own_slip: bool = False
) -> Reply:
    """Append the state as it was at version `to`. The undone entries keep their dice."""
    game, to_undo = context.game, await _find_orders_to_undo(context, to)
    then = await context.store.games.at(game.channel, game.number, to)
    state, basis = (then.state, then.basis) if then else (State(), 0)
    listed = await context.compute(partial(_undo_lines, to_undo, own_slip))
    event = Undone(context.player.name, allowed_by, basis, listed)
    state, events = rewind(context, state, event, own_slip)
    return await context.commit(context.make_step(Undo(to), events, game, state, basis))


async def _last_human_order(context: Context) -> int:
    """Find the newest order that a person gave, or the start of a turn that was played for them.

    The bot would only give its own orders again.
    """
    number, version = context.game.number, context.game.basis
    while version > 1:
        _, entry = await context.load_step(number, version)
        is_automatic = entry.player in (COMPUTER, THE_CLOCK) or is_league_ruling(entry)
        if not is_automatic or isinstance(entry.events[0], TimeRanOut):
            break
        version = (await context.load_step(number, version - 1))[0].basis
    return version


class OrdersToUndo(NamedTuple):
    """The orders that an undo would take back."""

    newest: list[Entry]  # newest first, and no more than are listed
    earlier: int  # how many more there are


async def _find_orders_to_undo(context: Context, to: int) -> OrdersToUndo:
    """Return the orders after version `to`, or refuse if the game cannot go back there."""
    game, games = context.game, context.store.games
    if not game.basis:
        raise Refusal("There is no order to undo.")
    if not 0 <= to < game.basis:
        raise Refusal(f"Go back to a number below {game.basis}. `/game log` shows them.")

    async def entry(version: int) -> Entry:
        return (await games.entries(game, version, version))[0]

    async def basis(version: int) -> int:
        return (await entry(version)).basis if version else 0

    standing = await games.standing(game, to)
    if await basis(to) != await basis(standing[-1] - 1):
        raise Refusal(f"#{to} has itself been undone. `/game log` shows the orders that stand.")
    if any(isinstance(event, GameOpened) for event in (await entry(standing[-1])).events):
        raise Refusal("A game's opening cannot be undone. `/game new` starts another.")
    listed = [await entry(version) for version in standing[:MOST_LISTED]]
    if not (newest := [entry for entry in listed if not is_league_ruling(entry)]):
        raise Refusal("The end of a league cannot be undone, and nothing else has happened since.")
    return OrdersToUndo(newest, len(standing) - len(listed))


def _commits_player(entry: Entry) -> bool:
    binding = TurnBegan | ListsShown | ChargeDeclared | ChargeLapsed | UnitCharged
    # A spell can be cast and answered with no dice, and its answer shows a standing order.
    answered = DispelAsked | ScrollRead | SpellLetThrough
    sets_clock = any(isinstance(one, OptionSet) and one.name == CLOCK for one in entry.events)
    return sets_clock or any(isinstance(event, binding | answered) for event in entry.events)


def _is_seating(entry: Entry) -> bool:
    """Return whether an entry changed nothing but who is seated or referees."""
    return all(
        event.aside or isinstance(event, Joined | Left | BecameReferee) for event in entry.events
    )


def _undo_lines(to_undo: OrdersToUndo, own_slip: bool) -> tuple[str, ...]:
    """List the orders to undo, oldest first. Changes of seat are listed only for a slip."""
    lines = [
        f"• #{entry.version} {attributed_summary(entry.player.name, entry.events)}"
        + (f" ({count(len(entry.dice), 'die', 'dice')})" if entry.dice else "")
        for entry in reversed(to_undo.newest)
        if own_slip or not _is_seating(entry)
    ]
    earlier = [f"• {count(to_undo.earlier, 'earlier order')}, and:"] if to_undo.earlier else []
    return (*earlier, *lines)
