"""Handles `/game mine`, which lists a player's games across a server."""

from typing import NamedTuple

from bot.base import clock
from bot.features.context import Context, answer
from bot.features.game.turn_clock import away_time_left
from bot.stored_records import Game
from bot.ui.markup import bold, channel_link, local_time, relative_time, small
from bot.ui.queries.general import MyGames
from bot.ui.reply import Reply
from rules.core.limits import LIMITS
from rules.core.pieces import SIDES, Side, enemy_of
from rules.core.players import Player
from rules.core.state import State
from rules.core.words import count, join_words
from rules.table.set_up import next_set_up_step, waits_on


class ListedGame(NamedTuple):
    """One game's line in the list, with what it is grouped and sorted by."""

    theirs: bool  # whether it waits for this player
    since: float
    line: str


@answer.register
async def _list_my_games(query: MyGames, context: Context) -> Reply:
    context.rate_limit("reports and exports")
    caller = context.caller
    channels = await context.store.seats.channels(caller)
    seen = await caller.sees(channels) if caller.sees else channels
    found = [await _describe_game(context, channel) for channel in seen[: LIMITS.listed_games]]
    games = sorted(filter(None, found), key=lambda game: game.since)
    lines = []
    for title, theirs in (("Waiting for you", True), ("Waiting for others", False)):
        if part := [game.line for game in games if game.theirs == theirs]:
            lines += [bold(f"{title}: {len(part)}"), *part]
    lines = lines or ["You have no game in progress to show. `/game new` starts one."]
    if unseen := len(channels) - len(seen):
        where = "in a channel that you cannot see, or that I could not check"
        lines.append(small(f"Left out: {count(unseen, 'game')} {where}."))
    if len(seen) > LIMITS.listed_games:
        lines.append(small(f"These are the {LIMITS.listed_games} last played, of {len(seen)}."))
    return Reply(lines, private=True)


async def _describe_game(context: Context, channel: str) -> ListedGame | None:
    store, me = context.store, context.caller.player.id
    game = await store.games.latest(channel)
    if not game or game.state.result:
        return None
    state = game.state
    awaited, vacant = _awaited(state)
    theirs = any(player.id == me for player in awaited)
    since = game.waiting_since or await store.games.last_played(game)
    others = (player.name for player in awaited if player.id != me)
    who = join_words((*others, *(f"a {side} player" for side in vacant)), most=2)
    away = (await store.reminders.settings(channel, me)).back_at > clock.now()
    parts = (
        f"• {channel_link(channel)}{_role(state, me)}",
        _own_task(state, me) if theirs else f"waits for {who}" if who else "",
        relative_time(since),
        _deadline_text(game, me),
        _away_text(game, me) if away else "",
    )
    return ListedGame(theirs, since, " · ".join(filter(None, parts)))


def _deadline_text(game: Game, me: str) -> str:
    """Say when this player's time runs out, or else anyone's."""
    if not game.timers:
        return ""
    if own := game.timers.deadline(me):
        return f"your time runs out {local_time(own)}"
    first = game.timers.first_deadline
    return f"their time runs out {local_time(first)}" if first else ""


def _away_text(game: Game, me: str) -> str:
    timers = game.timers
    timer = timers.at(clock.now()).of(me) if timers and timers.limit else None
    return "you are away" + (f", with {away_time_left(timer)} of time away left" if timer else "")


def _own_task(state: State, me: str) -> str:
    """Say what a game wants from this player."""
    sides = (side for request in state.requests for side in request.sides)
    if any(judge.id == me for side in sides for judge in state.consenting_players(side)):
        return "answer a request"
    if state.decision:
        return "answer a spell" if state.waiting_cast else "answer a charge"
    return "your turn" if state.turn else "set-up"


def _awaited(state: State) -> tuple[list[Player], list[Side]]:
    """Return the players that a game waits for, and the sides that have no player."""
    sides = (state.active,) if state.turn else SIDES
    vacant = [side for side in sides if not state.players(side)]
    if state.turn or not vacant:
        return waits_on(state), vacant
    setting_up = (player for player in state.people() if next_set_up_step(state, player))
    return list(dict.fromkeys((*waits_on(state), *setting_up))), vacant


def _role(state: State, me: str) -> str:
    """Name this player's opponents, or say that they referee."""
    side = next((seat.side for seat in state.seats if seat.player.id == me), None)
    if side is None:
        return " as referee" if state.referee and state.referee.id == me else ""
    rivals = join_words((player.name for player in state.players(enemy_of(side))), most=2)
    return f" v {rivals}" if rivals else ""
