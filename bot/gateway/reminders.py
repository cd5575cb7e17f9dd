"""Reminds players that their turn, their set-up or a request is waiting for them."""

from collections.abc import Iterator

from bot.base import clock
from bot.features.game.narration.requests import request_line
from bot.features.game.turn_clock import deadline_lines
from bot.features.land.decisions import question_lines
from bot.gateway.posting import Poster
from bot.service.dispatcher import Dispatcher
from bot.store.store import Store
from bot.stored_records import Game
from bot.ui.fitting import lay_out
from bot.ui.markup import small
from bot.ui.narration import turn_title
from bot.ui.next_steps import decision_buttons
from bot.ui.queries.general import Status
from bot.ui.reply import Button, Reply
from rules.core.permissions import Viewpoint
from rules.core.players import COMPUTER, Player
from rules.core.state import State
from rules.core.words import count, join_words
from rules.record import replace
from rules.table.leagues import LEAGUE
from rules.table.legal_orders import turn_step
from rules.table.set_up import SetUpStep, holding_up_set_up, next_set_up_step, waits_on

GAMES_A_SWEEP = 500
RETRY_SECONDS = 600
NEXT_STEPS: dict[SetUpStep | None, str] = {
    "terrain": "lay the terrain",
    "weather": "roll the weather",
    "fleet": "choose a fleet",
    "army": "choose an army",
}


async def send_reminders(poster: Poster, dispatcher: Dispatcher) -> None:
    """Send the reminders that are due, and note when to check each game again."""
    store = dispatcher.store
    await store.uptime.note_running(clock.now())
    for game_id, channel in await store.reminders.games_to_check(clock.now(), GAMES_A_SWEEP):
        async with dispatcher.queue(channel):
            when = None
            try:
                game = await store.games.latest(channel)
                when = await _remind(poster, store, game) if game and game.id == game_id else None
            finally:  # so that one game's failure does not come round at every sweep
                await store.reminders.look_again(game_id, when)


async def _remind(poster: Poster, store: Store, game: Game) -> float | None:
    """Remind whoever is due, and return when to look at this game again, if ever."""
    now = clock.now()
    if game.timers and not store.uptime.is_connected:  # its deadlines are still being put back
        return now
    awaited = (player for player in waits_on(game.state) if player != COMPUTER)
    players = dict.fromkeys((*awaited, *(game.state.people() if game.timers else ())))
    settings_of = {each: await store.reminders.settings(game.channel, each.id) for each in players}
    if due := [
        each for each, settings in settings_of.items() if (settings.due(game) or now + 1) <= now
    ]:
        identity = (game.id, settings_of[due[0]].due(game))
        outcome = await poster.post(game.channel, _reminder(game, due), identity)
        if outcome != "posted":
            return now + RETRY_SECONDS if outcome == "later" else None
        for player in due:
            sent, since = settings_of[player].sent_in(game) + 1, game.waiting_since
            settings_of[player] = replace(
                settings_of[player], waiting_since=since, sent=sent, sent_at=now
            )
            await store.reminders.keep(settings_of[player])
    return min(
        filter(None, (settings.due(game) for settings in settings_of.values())), default=None
    )


def _reminder(game: Game, players: list[Player]) -> Reply:
    state = game.state
    lines = [
        *(request_line(state, request) for request in state.requests),
        *question_lines(game),
        *_to_do(state, players),
        *deadline_lines(game),
        *map(small, _hints(game, players)),
    ]
    buttons = [*decision_buttons(state), Button("Catch up", Status(), primary=True)]
    return lay_out(Reply(lines, buttons, ping=players), game)


def _hints(game: Game, players: list[Player]) -> Iterator[str]:
    """Yield how to pause the reminders, or how to stop a clock that can still be stopped."""
    if not (game.timers and game.state.options.clock_days):
        yield "`/turn remind` changes these reminders, and `/turn away` pauses them."
        return
    timers = filter(None, map(game.timers.at(clock.now()).of, (player.id for player in players)))
    if any(timer.mode != "stopped" and timer.away_left for timer in timers):
        yield "`/turn away` stops your clock."


def _to_do(state: State, players: list[Player]) -> Iterator[str]:
    unready = [each for each in holding_up_set_up(state) if each in players]
    to_move = [] if state.decision else state.players_to_move()
    if unready or set(players) & set(to_move):
        yield f"{turn_title(state)} is waiting for you."
    for player in unready:
        yield f"• {player.name}: {_set_up_task(state, player)}."
    for player in players:
        if player in to_move and (left := _left_of_turn(state, player)):
            yield f"• {player.name}: {join_words(left)}."
    if state.league and not state.options.clock_days:
        days = count(LEAGUE.stalled_days, "day")
        yield f"A league game that has waited {days} on you can be awarded to your opponent."


def _set_up_task(state: State, player: Player) -> str:
    """Name a player's next step. A reminder is public, so it cannot say if they have a list."""
    step = next_set_up_step(state, player)
    if state.lists_are_sealed and step not in ("terrain", "weather"):
        return "choose your list, if you have not, and lock it"
    return NEXT_STEPS.get(step, "press Ready")


def _left_of_turn(state: State, player: Player) -> list[str]:
    """Return a player's phase, and the rolls, moves and fights that they have left."""
    step = turn_step(Viewpoint(state, player))
    movers = sum(bool(choices.mover) for choices in step.fleet) if state.mapped else 0
    parts = (
        f"the {step.phase} phase" if step.army and state.kind != "sea" else "",
        f"{count(len(step.rolls), 'roll')} due" if step.rolls else "",
        f"{count(movers, 'ship')} to move" if movers else "",
        f"{count(len(step.fights), 'fight')} to roll" if step.fights else "",
    )
    return list(filter(None, parts))
