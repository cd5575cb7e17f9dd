"""Adds a next step to each reply: an Edit button, a primary button, or the panel's next page."""

from bot.features.armies.review import back_to_review, with_review_page
from bot.features.context import Context
from bot.features.errors import error_reply
from bot.features.game.checklist import own_checklist_lines
from bot.features.game.deployment import (
    deployment_page,
    deployment_page_after,
    is_deployment_page_order,
)
from bot.features.game.last_result import last_result
from bot.features.game.narration.entries import one_line_summary
from bot.features.game.panel import has_panel, turn_page
from bot.features.game.turn_clock import deadline_lines
from bot.features.panel_page import page_reply
from bot.ui.buttons import StalePress, TypedList
from bot.ui.fitting import fits_a_page
from bot.ui.next_steps import CATCH_UP, another_game_button, own_next_step
from bot.ui.queries.general import (
    AskProfiles,
    Help,
    ImportArmy,
    PasteArmy,
    PasteFleet,
    PasteTerrain,
    Query,
    Report,
    Retell,
)
from bot.ui.queries.land import AskRule
from bot.ui.queries.panel import LeadsToPage, Panel, Plan
from bot.ui.queries.review import ReviewAnswer
from bot.ui.reply import LONGEST_FORM_TEXT, Button, Reply
from bot.ui.set_up_buttons import set_up_buttons
from rules.armies.guessed_profiles import SetProfiles
from rules.core.orders import Action
from rules.core.state import State
from rules.magic.choosing_spells import SpellsChosen
from rules.record import replace
from rules.sea.fleets.importing import ImportFleet
from rules.table.legal_orders import is_awaited
from rules.table.random_terrain import RandomTerrain
from rules.table.seats import Readied
from rules.table.set_up import is_setting_up
from rules.table.switches import FleetRepriced
from rules.units.own_rules import DefineRule


def with_edit_button(reply: Reply, request: Action) -> Reply:
    """Add an Edit button to the refusal of a typed list, which reopens its form with the text.

    A refused deployment or plan gets a button back to its page instead.
    """
    if isinstance(request, ReviewAnswer):
        return replace(reply, buttons=back_to_review(request))
    if isinstance(request, LeadsToPage):
        at = request.back if isinstance(request, Plan) else request.then
        primary = not any(button.primary for button in reply.buttons)
        back = Button("Back to the panel", at, "turn", primary)
        return replace(reply, buttons=[*reply.buttons, back])
    if is_deployment_page_order(request):
        back = Button("Back to deploying", deployment_page_after(request), "game", primary=True)
        return replace(reply, buttons=[back])
    if not isinstance(request, TypedList | DefineRule):
        return reply
    if len(getattr(request, request.form_field)) > LONGEST_FORM_TEXT:
        return reply
    if isinstance(request, ImportArmy) and request.file is not None:
        return reply
    primary = not any(button.primary for button in reply.buttons)
    edit = Button("Edit", _form_query(request), primary=primary)
    return replace(reply, buttons=[*reply.buttons, edit])


def _form_query(request: TypedList | DefineRule) -> Query:
    """Return the query that reopens the form in which this request was typed."""
    match request:
        case ImportFleet():
            return PasteFleet(request.side, request.text, request.replacing)
        case ImportArmy():
            return PasteArmy(request.side, request.text)
        case DefineRule():
            return AskRule(request.name, request.effects)
        case SetProfiles():
            return AskProfiles(request.text)
    return PasteTerrain(request.text)


def stale_reply(stale: StalePress, context: Context, request: Action) -> Reply:
    """Answer a double tap, or a press on an old panel, with the panel as it now stands."""
    if not (isinstance(request, Panel | LeadsToPage) and has_panel(context)):
        refusal = error_reply(stale)
        return refusal if isinstance(request, LeadsToPage) else with_edit_button(refusal, request)
    at = request.back if isinstance(request, Plan) and stale.same_turn else Panel()
    line = "The game has moved on since that button, so it did nothing. Here is the panel now."
    return replace(page_reply(turn_page(context, at), line), ok=False)


def with_next_step(reply: Reply, context: Context, request: Action) -> Reply:
    """Add the player's next step to a reply that has no primary button of its own."""
    if reply.form or reply.settles or any(button.primary for button in reply.buttons):
        return reply
    # Anyone may end an open table's turn, but do not suggest it to someone asking about a league.
    unrelated = (
        context.state.is_open and isinstance(request, Query) and request.is_about_other_games
    )
    step = own_next_step(context.game, context) if context.game.version and not unrelated else None
    if step and type(step.request) is type(request) and (reply.ok or step.request == request):
        step = step if is_awaited(context) else None  # it would only lead back here
    if step and isinstance(request, Panel) and step == replace(CATCH_UP, primary=True) and reply.ok:
        step = None  # a panel out of turn is the status already
    if step is None and isinstance(request, Report) and context.state.result:
        step = replace(another_game_button(context.state), primary=True)
    if step is None and not (reply.ok or reply.buttons):
        step = Button("Help", Help(), primary=True)
    others = [button for button in reply.buttons if not step or button.request != step.request]
    return replace(reply, buttons=[*others, *([step] if step else [])])


def with_panel(reply: Reply, context: Context, request: Action, before: State) -> Reply:
    """Decide whether a result goes into the bulletin, and which page the pressed panel shows.

    `before` is the state in which the request was made.
    """
    state, private = context.state, context.caller.pressed == "private"
    if reply.opens or state.result or not reply.ok:
        return reply
    if isinstance(request, ReviewAnswer):
        result = one_line_summary(context.saved_entries[0].events)
        return with_review_page(reply, context, request.then, before, result)
    quiet = not reply.ping  # an edit would ping nobody
    if is_setting_up(state) and private and is_deployment_page_order(request):
        # The rate limit allows one picture a press, and that is the page's.
        page = _with_result_above(
            reply, context, deployment_page(context, deployment_page_after(request))
        )
        return replace(reply, recorded=quiet, pictures={}, panel=page)
    if (
        is_setting_up(state)
        and request.shown_in == "checklist"
        and quiet
        and not _needs_explaining(context)
    ):
        page = Reply(
            [*own_checklist_lines(state, context.player), *deadline_lines(context.game)],
            set_up_buttons(state, context.player, private=True),
            private=True,
            pictures=reply.pictures if isinstance(request, RandomTerrain) else {},
        )
        return replace(
            reply,
            recorded=True,
            panel=_with_result_above(reply, context, page) if private else None,
        )
    if private and request.shown_in == "turn record" and has_panel(context):
        entries = context.saved_entries
        result = last_result(before, state, entries, reply.skipped)
        span = (context.game.number, entries[0].version, entries[-1].version)
        rolled = any(entry.dice for entry in entries)
        every_roll = Button("Every roll", Retell(*span, "in full")) if rolled else None
        acted = next(iter(entries[-1].events[0].about), None)
        at = request.then if isinstance(request, LeadsToPage) else Panel(acted)
        page = page_reply(turn_page(context, at), result, every_roll)
        return replace(reply, recorded=quiet and not is_setting_up(state), panel=page)
    return reply


def _needs_explaining(context: Context) -> bool:
    """Return whether a fleet was repriced, spells were rolled, or Ready left profiles guessed."""
    events = (event for entry in context.saved_entries for event in entry.events)
    return any(
        isinstance(e, FleetRepriced | SpellsChosen) or (isinstance(e, Readied) and e.guessed)
        for e in events
    )


def _with_result_above(result: Reply, context: Context, page: Reply) -> Reply:
    """Return a panel's page with the last order's result above it, shortened if need be."""
    entries = context.saved_entries
    wordings = [result.lines, [one_line_summary(entry.events) for entry in entries]]
    shown = next(
        (lines for lines in wordings if fits_a_page([*lines, "", *page.lines])), wordings[-1]
    )
    return replace(page, lines=[*shown, "", *page.lines], again=Panel())
