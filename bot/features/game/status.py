"""Handles `/game status`, which tells a returning player where the game stands."""

from collections.abc import Collection, Iterator, Sequence

from bot.base import clock
from bot.features.context import Context, answer
from bot.features.game.checklist import own_checklist_lines, rules_in_words
from bot.features.game.log import undone_label
from bot.features.game.narration.campaigns import campaign_lines
from bot.features.game.narration.entries import one_line_summary
from bot.features.game.narration.game import running_score, score_line
from bot.features.game.narration.requests import motion_lines, motion_text, request_line
from bot.features.game.turn_clock import deadline_lines
from bot.features.land.decisions import question_lines
from bot.features.land.unit_lines import armies_in_brief, can_still_lines
from bot.features.sea.ship_lines import convoy_lines, ship_line, wind_lines
from bot.features.weather.conditions import effects_in_brief
from bot.stored_records import Entry
from bot.ui.fitting import BUTTONS_PER_ROW
from bot.ui.markup import bold, relative_time, small, to_plain
from bot.ui.narration import turn_title
from bot.ui.next_steps import (
    PLAY_MY_TURN,
    answer_buttons,
    decision_buttons,
    due_roll_lines,
    next_steps,
)
from bot.ui.queries.general import (
    Answer,
    Help,
    ListShots,
    Log,
    OldButton,
    ShowMap,
    Status,
    TakeSeat,
)
from bot.ui.queries.panel import Panel
from bot.ui.reply import Button, Reply
from bot.ui.set_up_buttons import set_up_buttons
from rules.core.characters import units_on_land
from rules.core.options import Options
from rules.core.pieces import SIDES
from rules.core.players import COMPUTER, PHASES, Phase, computer_player
from rules.core.state import State
from rules.core.words import join_words
from rules.fire.spreading import fires
from rules.land.victory import is_scored
from rules.record import replace
from rules.table.consent import may_answer
from rules.table.ending import is_land_battle, list_prizes
from rules.table.free_rolls import DiceRolled
from rules.table.legal_orders import is_awaited, must_decide, own_units, turn_step
from rules.table.phases import phases_to_name, side_open_phases
from rules.table.set_up import is_setting_up
from rules.table.turns import TurnBegan

MOST_MISSED = 100  # entries
MOST_LATELY = 12  # for someone who has given no order


@answer.register
async def _show_status(query: Status, context: Context) -> Reply:
    game, games = context.game, context.store.games
    if not game.version:
        return await answer(Help(), context)
    recent = await games.entries(game, game.version - MOST_MISSED, game.version, context.player)
    standing = set(await games.standing(game, max(0, game.version - MOST_MISSED - 1)))
    seats = await _seat_lines(context)

    def write() -> Reply:
        state = context.state
        lines = [
            bold(turn_title(state))
            + (f", of {state.rounds} rounds" if _shows_round_limit(state) else ""),
            *([] if is_setting_up(state) else [*seats, *_rules_lines(state)]),
            *_request_lines(state),
            *_to_do_lines(context),
            *deadline_lines(game),
            *_missed_lines(recent, standing, context.player.id),
            *_table_lines(state),
            *campaign_lines(state),
        ]
        return Reply(lines, [Button("Log", Log()), *_status_buttons(context)], private=True)

    return await context.compute(write, query)


def _rules_lines(state: State) -> Iterator[str]:
    if state.scenario or state.options != Options():
        yield f"Rules: {rules_in_words(state)}."


def _request_lines(state: State) -> Iterator[str]:
    """Yield each waiting request. If there are several, they are numbered as their buttons are."""
    for number, request in enumerate(state.requests, 1):
        heading = f"{bold(f'Request {number}:')} " if state.requests[1:] else ""
        yield heading + request_line(state, request)
        yield from motion_lines(request.motion)


def _request_buttons(context: Context) -> list[Button]:
    """Return the ways for this player to answer or withdraw each request.

    With several requests they are in menus, and the oldest to answer also has buttons.
    """
    requests = context.state.requests
    choices: list[Button] = []
    buttons: list[Button] = []
    for number, request in enumerate(requests, 1):
        if request.motion.by.id == context.player.id:
            menu = "Withdraw a request…"
            offered = [Button("Withdraw request", Answer(False, request.id), "game")]
        elif may_answer(context, request):
            menu, offered = "Answer a request…", answer_buttons(request.id)
        else:
            continue
        if len(requests) == 1:
            return offered
        offered = [replace(button, label=f"{button.label} {number}") for button in offered]
        if offered[-1].primary and not buttons:
            buttons = offered
        what, about = motion_text(request.motion), to_plain(" ".join(motion_lines(request.motion)))
        choices += (
            replace(button, label=f"{button.label}: {what}", about=about, menu=menu, primary=False)
            for button in offered
        )
    return [*choices, *buttons]


def _status_buttons(context: Context) -> list[Button]:
    """Return the status's buttons.

    A request that this player can answer comes before their turn.
    """
    state, game, player = context.state, context.game, context.player
    map_buttons = [Button("Map", ShowMap(in_words=False))] if state.can_be_drawn else []
    if is_setting_up(state):
        steps = set_up_buttons(state, player, in_full=True, private=True)
        steps = [button for button in steps if button.request != Status()]
    elif must_decide(context):
        steps = decision_buttons(state)
    elif state.decision and is_awaited(context):
        steps = [replace(PLAY_MY_TURN, primary=True)]
    elif is_awaited(context) or state.result:
        steps = [
            button for button in next_steps(game, player, in_full=True) if button not in map_buttons
        ]
    else:
        steps = [Button("Odds", ListShots())] if state.seat_of(player) and state.platforms else []
        vacant = (side for side in SIDES if not state.players(side))
        steps += (Button(f"Join {side}", TakeSeat(side), "game") for side in vacant)
    if (
        state.turn
        and own_units(context)
        and all(button.request != PLAY_MY_TURN.request for button in steps)
    ):
        steps.insert(0, Button("My units", Panel(view="army"), "game"))
    requests = _request_buttons(context)
    if any(button.menu for button in requests):  # a message has only five rows
        steps = [replace(button, starts_row=False) for button in steps if not button.menu][
            -BUTTONS_PER_ROW:
        ]
    if any(button.primary for button in requests):
        return [*map_buttons, *(replace(button, primary=False) for button in steps), *requests]
    return [*map_buttons, *requests, *steps]


def _shows_round_limit(state: State) -> bool:
    return bool(state.turn and state.rounds and not state.result)


def _to_do_lines(context: Context) -> Iterator[str]:
    """Yield what this player can still do, or who the game waits for."""
    state, since = context.state, context.game.waiting_since
    if is_setting_up(state):
        yield from own_checklist_lines(state, context.player)
    elif state.decision:
        yield from question_lines(context.game)
        yield from can_still_lines(turn_step(context))
    elif is_awaited(context):
        if state.seats:
            yield bold("It is your turn.")
        step = turn_step(context)
        yield from _phase_lines(state, step.phase)
        fleet = step.fleet
        can = {
            "move": [choices.piece.tag for choices in fleet if choices.mover],
            "fire": [choices.piece.tag for choices in fleet if choices.can_fire],
            "fire small arms": [choices.piece.tag for choices in fleet if choices.can_shoot],
            "board": [choices.piece.tag for choices in fleet if state.mapped and choices.boardable],
            "cut loose": [choices.piece.tag for choices in fleet if choices.boarded],
        }
        yield from (
            f"• Can still {what}: {join_words(tags)}." for what, tags in can.items() if tags
        )
        yield from can_still_lines(step) if state.turn else ()
        yield from due_roll_lines(state)
    elif not state.result:
        waiting = (
            join_words(player.name for player in state.players_to_move())
            or f"a {state.active} player"
        )
        began = f", whose turn began {relative_time(since)}" if since and not state.requests else ""
        yield f"Waiting for {waiting}{began}."
        yield from _phase_lines(state, side_open_phases(state)[0])


def _phase_lines(state: State, phase: Phase) -> Iterator[str]:
    """Yield a line that names a land turn's present phase, and those still to come."""
    if state.turn and state.kind != "sea" and units_on_land(state):
        named = phases_to_name(state, state.active)
        later = [one for one in PHASES[PHASES.index(phase) + 1 :] if one in named]
        yield f"Phase: {bold(phase)}{f', then {join_words(later)}' if later else ''}."


async def _seat_lines(context: Context) -> list[str]:
    state = context.state
    names = {COMPUTER: computer_player(on_land=state.kind == "land").name}
    for player in state.people():
        settings = await context.store.reminders.settings(context.game.channel, player.id)
        names[player] = player.name + (
            f" (away, back {relative_time(settings.back_at)})"
            if settings.back_at > clock.now()
            else ""
        )
    parts = [
        f"{s}: {join_words(names[p] for p in state.players(s))}" for s in SIDES if state.players(s)
    ]
    parts += [f"Referee: {state.referee.name}"] if state.referee else []
    return [f"{'. '.join(parts)}."] if parts else []


def _missed_lines(recent: Sequence[Entry], standing: Collection[int], player: str) -> Iterator[str]:
    """Summarise the entries since a player's last order, and that order too if it started a turn.

    A `/roll` does not count as an order.
    """
    public = [entry for entry in recent if entry.is_listed]
    orders = (e for e in reversed(public) if e.is_order and not isinstance(e.events[0], DiceRolled))
    own = next((entry for entry in orders if entry.player.id == player), None)
    missed = (
        [entry for entry in public if entry.version > own.version] if own else public[-MOST_LATELY:]
    )
    if own and any(isinstance(event, TurnBegan) for event in own.events):
        missed.insert(0, own)
    if missed:
        yield bold("Since your last order" if own else "Lately")
    for entry in missed:
        yield f"• #{entry.version}{undone_label(entry, standing)} {one_line_summary(entry.events)}"
    if missed and not own and missed[0].version > 1:
        yield small("`/game log` has what came before.")


def _table_lines(state: State) -> Iterator[str]:
    """Yield the weather, fires, ships, score and armies."""
    scored = is_land_battle(state) and is_scored(state) and state.turn
    if state.weather or state.platforms or fires(state) or scored:
        yield bold("On the table")
    if state.weather:
        condition, own = state.weather.condition, state.weather.own
        yield f"{condition}: {effects_in_brief(condition, own, state.has_covered_guns)}."
    yield from wind_lines(state)
    if burning := fires(state):
        yield f"Burning: {join_words(fire.label for fire in burning)}."
    yield from map(ship_line, state.platforms.values())
    yield from convoy_lines(state)
    if scored:
        yield running_score(state)
    elif state.platforms:
        yield f"Score: {score_line(list_prizes(state))}."
    if not is_setting_up(state):
        yield from armies_in_brief(state)


@answer.register
async def _old_button(query: OldButton, context: Context) -> Reply:
    status = await answer(Status(), context)
    lines = ["That button is out of date. This is where the game stands now.", *status.lines]
    return replace(status, lines=lines, again=Status())
