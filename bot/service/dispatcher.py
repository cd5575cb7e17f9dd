"""Serves every order and query, from Discord or the terminal, and turns errors into replies."""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from bot.base import clock
from bot.base.rate_limits import OverShare, RateLimits
from bot.features.context import Context, answer
from bot.features.errors import error_reply, log_damage, saved_but_not_shown_reply
from bot.features.game.results import result_reply
from bot.service.computer_turn import play_computer_turn
from bot.service.deadlines import is_overdue, settle_overdue_decision
from bot.service.late_turns import play_late_turns, players_out_of_time
from bot.service.next_step import stale_reply, with_edit_button, with_next_step, with_panel
from bot.service.threads import Threads
from bot.store.faults import is_damage
from bot.store.store import Store
from bot.stored_records import Game, is_on_discord
from bot.ui.buttons import Press, StalePress, read_press
from bot.ui.fitting import lay_out
from bot.ui.markup import small
from bot.ui.queries.general import (
    Away,
    Delete,
    Explain,
    Help,
    Long,
    MyGames,
    OpenFromFile,
    OpenGame,
    Query,
    Replay,
    Report,
    ShowMap,
)
from bot.ui.reply import Caller, Reply
from rules.ai.computer import has_orders
from rules.core.decisions import DEADLINE
from rules.core.players import COMPUTER, Player
from rules.core.refusal import Refusal
from rules.core.secrets import NO_SECRETS
from rules.core.state import State
from rules.record import Record, replace
from rules.table.secrets import view_for
from rules.table.turn_clock import late_players

log = logging.getLogger(__name__)


class Dispatcher:
    """Loads a channel's game, runs a request on it and prepares the reply, one at a time."""

    def __init__(self, store: Store, new_seed: Callable[[], str] = secrets.token_hex) -> None:
        self.store = store
        self._new_seed = new_seed
        self.rate_limits = RateLimits()
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.threads = Threads(store, self.queue, self._context)

    async def handle(self, caller: Caller, press: Press) -> Reply:
        """Answer a command or a press. It never raises."""
        reply = await self._handle_in_queue(caller, press)
        if isinstance(press.request, Away) and reply.ok:
            try:
                return replace(reply, moves_deadlines_in=await self._note_absence(caller))
            except Exception as error:
                return error_reply(error)
        return reply

    async def _note_absence(self, caller: Caller) -> list[str]:
        """Stop or start a player's clocks in their other games, holding one lock at a time.

        Return the channels in which their deadline may have moved, which can include the caller's.
        """
        moved, player = [], caller.player.id
        for channel in await self.store.games.with_clocks(player):
            async with self.queue(channel):
                game = await self.store.games.latest(channel)
                if not (game and game.timers):
                    continue
                old, context = game.timers.deadline(player), self._context(caller, game)
                if channel != caller.channel:
                    await context.note_absence()
                new = (context.game.timers or game.timers).deadline(player)
                if new and (new != old or channel == caller.channel):
                    moved.append(channel)
        return moved

    async def _handle_in_queue(self, caller: Caller, press: Press) -> Reply:
        async with self.queue(caller.channel):
            context = self._context(caller, self.store.games.cached(caller.channel))
            # Only a player's interaction has a cause, so a league's own orders are never refused.
            context.share_unchecked = is_on_discord(caller.channel) and bool(caller.cause)
            try:
                return await self._serve(context, press)
            except Exception as error:
                return (
                    saved_but_not_shown_reply(error)
                    if context.saved
                    else replace(error_reply(error), buttons=())
                )

    async def _serve(self, context: Context, press: Press) -> Reply:
        caller, before, overdue = context.caller, context.state, None
        try:
            load = self.latest_if_readable if _needs_no_game(press) else self.store.games.latest
            context.game = await load(context.game.channel) or context.game
            overdue = await self._settle_before_request(context)
            press = await self._expand_long_request(context.game.channel, press)
            _check_readable(context.game, press)
            context.sees_secrets = _may_see_secrets(context, press.request)
            before = context.state
            press.check(context.game)
            reply = await _answer(context, press)
        except StalePress as stale:
            reply = await context.compute(partial(stale_reply, stale, context, press.request))
        except Exception as error:
            if context.saved:
                raise
            reply = with_edit_button(error_reply(error), press.request)
        state = context.game.state
        if context.saved and (late_players(state) or has_orders(state, COMPUTER)):
            await play_late_turns(context)
            await play_computer_turn(context)
            reply = replace(result_reply(context.saved), dice=reply.dice, rolls=reply.rolls)
        if context.caller.player.id != caller.player.id:  # it went on as the player who had asked
            context.caller, reply = caller, _without_secret_part(reply)
        reply = _limit_pictures(context, reply, press.request)
        # From here on, the state is used only for private pages, and for a reply's next step.
        context.sees_secrets = reply.private or context.caller.pressed == "private"
        if context.caller.pressed or not context.saved:  # a typed order's result is complete
            add_buttons = partial(with_panel, before=before) if context.saved else with_next_step
            with suppress(OverShare):  # it then goes without a next step
                reply = await context.compute(partial(add_buttons, reply, context, press.request))
        if reply.private and reply.panel:  # a secret order has nothing to post
            reply = reply.panel
        if reply.panel:
            page = await self.finish(_limit_pictures(context, reply.panel, None), context.game)
            reply = replace(reply, panel=page)
        if overdue:
            changes_league = reply.changes_league or overdue.changes_league
            lines = [*overdue.lines, "", *reply.lines]
            reply = replace(reply, lines=lines, changes_league=changes_league)
        return await self.finish(reply, context.game, press.page)

    async def _settle_before_request(self, context: Context) -> Reply | None:
        """Settle whatever is overdue, and return its result if the outbox will not post that."""
        game = context.game
        if not (is_overdue(game) or players_out_of_time(game) or late_players(game.state)):
            return None
        settling = self._context(_as_deadline(game), game)
        await self._settle(settling)
        context.game = settling.game
        if is_on_discord(game.channel) or not settling.saved:
            return None
        return result_reply(settling.saved)

    async def _settle(self, context: Context) -> None:
        """Settle an overdue decision, play for late players, and give the computer's orders."""
        if is_overdue(context.game):
            await settle_overdue_decision(context)
        await play_late_turns(context, await self._confirm_out_of_time(context))
        await play_computer_turn(context)

    async def _confirm_out_of_time(self, context: Context) -> tuple[str, ...]:
        """Return the players whose time has run out, even with all the downtime given back."""
        game, uptime = context.game, self.store.uptime
        if game.timers and players_out_of_time(game) and is_on_discord(game.channel):
            if not await uptime.note_running(clock.now()):
                return ()
            context.game = replace(game, timers=game.timers.with_downtime(uptime.downtime))
        return players_out_of_time(context.game)

    async def resume(self, channel: str) -> Reply | None:
        """Settle whatever is overdue, and give any orders that the bot then has."""
        async with self.queue(channel):
            game = await self.store.games.latest(channel)
            if not game:
                return None
            context = self._context(_as_deadline(game), game)
            await self._settle(context)
            return (
                await self.finish(result_reply(context.saved), context.game)
                if context.saved
                else None
            )

    async def finish(self, reply: Reply, game: Game, page: int = 0) -> Reply:
        """Fit a reply into a message, and store any request that its button has no room for."""
        reply = lay_out(reply, game, page)
        if reply.long_ids:
            await self.store.long_requests.keep(game.channel, reply.long_ids)
        return reply

    async def _expand_long_request(self, channel: str, press: Press) -> Press:
        """Fetch the stored request of a button whose id had room only for its key."""
        if not isinstance(press.request, Long):
            return press
        full = read_press(await self.store.long_requests.find(channel, press.request.key) or "")
        return full if press.typed is None else full.filled(press.typed)

    def queue(self, channel: str) -> asyncio.Lock:
        """Return the lock that makes a channel's requests run one at a time."""
        return self._queues.setdefault(channel, asyncio.Lock())

    async def state_of(self, channel: str, viewer: Player | None = None) -> State:
        """Return a channel's newest game as a player or anyone sees it, or else an empty state."""
        game = await self.latest_if_readable(channel)
        return view_for(game.state, viewer) if game else State()

    async def latest_if_readable(self, channel: str) -> Game | None:
        """Return the channel's newest game, or None if there is none or the database is damaged."""
        try:
            return await self.store.games.latest(channel)
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            log_damage(error)
            return None

    def _context(self, caller: Caller, game: Game | None = None) -> Context:
        game = game or Game(caller.channel, 1, caller.server, self._new_seed(), 0, State())
        return Context(
            self.store, caller, game, self._new_seed, self.rate_limits, self.threads, result_reply
        )


def _as_deadline(game: Game) -> Caller:
    return Caller(DEADLINE, game.channel, game.server)


def _without_secret_part(reply: Reply) -> Reply:
    """Return the result of another player's order, without what only that player may read."""
    if reply.private and reply.ok:
        return Reply(["You have allowed it."], private=True)
    return replace(reply, panel=None)


def _needs_no_game(press: Press) -> bool:
    return isinstance(press.request, Help | Explain)


def _may_see_secrets(context: Context, request: Record) -> bool:
    """Return whether a query is to be answered, in private, from its player's own view."""
    state = context.game.state
    if not (isinstance(request, Query) and (seat := state.seat_of(context.caller.player))):
        return False
    # Whether a side has a sealed list yet is itself a secret.
    has_set_up = state.hides_list(seat.side) or state.secrets.get(seat.side, NO_SECRETS).has_set_up
    return request.sees == "own secrets" or (request.sees == "own set-up" and has_set_up)


def _check_readable(game: Game, press: Press) -> None:
    if game.damaged and not isinstance(
        press.request, OpenGame | OpenFromFile | Delete | Help | MyGames
    ):
        raise Refusal(
            "This channel's game is damaged, and I cannot read it. The bot's host may have a "
            "backup; or `/game new` starts another."
        )


def _limit_pictures(context: Context, reply: Reply, request: Record | None) -> Reply:
    """Apply the rate limit on pictures.

    A request for a picture is refused. Any other reply only loses its picture.
    """
    try:
        if reply.pictures:
            context.rate_limit("pictures", len(reply.pictures))
    except Refusal as error:
        if isinstance(request, ShowMap | Report | Replay):
            return error_reply(error)
        return replace(reply, lines=[*reply.lines, small(f"No map. {error}")], pictures={})
    return reply


async def _answer(context: Context, press: Press) -> Reply:
    if not isinstance(press.request, Query):
        return await context.carry_out(press.request)
    game = context.game
    reply = await answer(press.request, context)
    unchanged = context.game is game  # asking again for a page must change nothing
    if unchanged and context.sees_secrets:
        reply = replace(reply, private=True)
    return replace(reply, again=reply.again or press.request) if unchanged else reply
