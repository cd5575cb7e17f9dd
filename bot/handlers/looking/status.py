"""Where the game stands, for one player coming back to it."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.base import clock
from bot.handlers.context import Context, answer
from bot.handlers.looking.log import undone_mark
from bot.handlers.looking.ships import ship_line, wind_lines
from bot.present.narration.conditions import in_brief
from bot.present.narration.entry import gist
from bot.present.narration.game import score_line, waiting_for
from bot.present.narration.requests import request_line
from bot.present.narration.turns import turn_title
from bot.present.next_steps import answer_buttons, set_up_buttons, turn_buttons
from bot.protocol.history import Entry
from bot.protocol.markup import bold, small
from bot.protocol.queries import (
    Answer,
    Help,
    Log,
    Report,
    ShowMap,
    Status,
)
from bot.protocol.reply import Button, Reply
from rules import State
from rules.base.words import series
from rules.fire.burning import fires
from rules.game.consent import may_answer
from rules.game.ending import prizes
from rules.game.legal import choices_of
from rules.game.seats import not_ready
from rules.model.pieces import SIDES
from rules.model.players import COMPUTER

MOST_MISSED = 12


@answer.register
async def _status(query: Status, context: Context) -> Reply:
    game, state = context.game, context.state
    if not game.version:
        return await answer(Help(), context)
    recent = await context.store.games.entries(game, game.version - MOST_MISSED, game.version)
    standing = await context.store.games.standing(game, max(0, game.version - MOST_MISSED - 1))
    to_do, buttons = await context.compute(partial(_to_do, context))
    for request in reversed(state.requests):
        to_do.insert(0, request_line(state, request))
        if request.motion.by.id == context.player.id:
            buttons.insert(0, Button("Withdraw request", Answer(False, request.id), "game"))
        elif may_answer(context, request):
            buttons[:0] = answer_buttons(request.id)
    lines = [
        bold(turn_title(state)) + (f", of {state.rounds} rounds" if _counting(state) else ""),
        *await _seat_lines(context),
        *to_do,
        *_missed(recent, standing, context.player.id),
        *_table_lines(state),
    ]
    return Reply(lines, [Button("Log", Log()), *buttons], private=True)


def _counting(state: State) -> bool:
    return bool(state.turn and state.rounds and not state.result)


def _to_do(context: Context) -> tuple[list[str], list[Button]]:
    state, seat = context.state, context.state.seat_of(context.player)
    looking = [Button("Map", ShowMap())] if state.has_chart else []
    if state.result:
        return [], [*looking, Button("Report", Report())]
    if state.seats and not state.turn:
        return [waiting_for(*not_ready(state))], [*looking, *set_up_buttons(state)]
    if state.seats and not (seat and seat.player in state.awaited()):
        waiting = series(each.name for each in state.awaited()) or f"a {state.active} player"
        return [f"Waiting for {waiting}."], [*looking, *set_up_buttons(state)]
    fleet = choices_of(context)
    can = {
        "move": [each.piece.tag for each in fleet if each.mover],
        "fire": [each.piece.tag for each in fleet if each.can_fire],
        "board": [each.piece.tag for each in fleet if state.mapped and each.boardable],
        "cut loose": [each.piece.tag for each in fleet if each.boarded],
    }
    lines = [f"• Can still {what}: {series(tags)}." for what, tags in can.items() if tags]
    return [*([bold("It is your turn.")] if seat else []), *lines], [*turn_buttons(state, fleet)]


async def _seat_lines(context: Context) -> list[str]:
    state, names = context.state, {COMPUTER: COMPUTER.name}
    for player in state.people():
        settings = await context.store.reminders.settings(context.game.channel, player.id)
        names[player] = player.name + (" (away)" if settings.away_until > clock.now() else "")
    parts = [
        f"{s}: {series(names[p] for p in state.players(s))}" for s in SIDES if state.players(s)
    ]
    parts += [f"Referee: {state.referee.name}"] if state.referee else []
    return [f"{'. '.join(parts)}."] if parts else []


def _missed(recent: Sequence[Entry], standing: Sequence[int], player: str) -> Iterator[str]:
    public = [entry for entry in recent if entry.is_public]
    own = [e.version for e in public if e.player.id == player]
    missed = [entry for entry in public if entry.version > max(own, default=0)]
    if missed:
        yield bold("Since your last order" if own else "Lately")
    for entry in missed:
        yield f"• #{entry.version}{undone_mark(entry, standing)} {gist(entry.events)}"
    if missed and not own and missed[0].version > 1:
        yield small("`/game log` has what came before.")


def _table_lines(state: State) -> Iterator[str]:
    if state.weather or state.platforms or fires(state):
        yield bold("On the table")
    if state.weather:
        yield f"{state.weather.condition}: {in_brief(state.weather.condition)}."
    yield from wind_lines(state)
    if burning := fires(state):
        yield f"Burning: {series(fire.label for fire in burning)}."
    yield from map(ship_line, state.platforms.values())
    if state.platforms:
        yield f"Score: {score_line(prizes(state))}."
