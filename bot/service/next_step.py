"""Adds a next step to each reply: an Edit button, a primary button, or the panel's next page."""

from bot.features.context import Context
from bot.features.game.checklist import own_checklist_lines
from bot.features.game.narration.entries import one_line_summary, troops_in_brief
from bot.features.game.panel import turn_panel
from bot.features.land.deployment import (
    deployment_page,
    deployment_page_after,
    is_deployment_page_order,
)
from bot.features.land.map_panel.pages import map_panel, page_after_order
from bot.features.land.own_map_panel import land_panel
from bot.ui.buttons import TypedList
from bot.ui.fitting import fits_a_page
from bot.ui.markup import small
from bot.ui.next_steps import CATCH_UP, another_game_button, own_next_step, set_up_buttons
from bot.ui.queries.general import (
    AskProfiles,
    Help,
    ImportArmy,
    PasteArmy,
    PasteFleet,
    PasteTerrain,
    Query,
    Report,
    Scope,
)
from bot.ui.queries.panel import AskDetails, GiveDetails, Panel, UnitPanel
from bot.ui.reply import LONGEST_FORM_TEXT, Button, Reply
from rules.armies.guessed_profiles import SetProfiles
from rules.combat.leadership import TestLeadership
from rules.core.orders import Action
from rules.land.listing_units import SetUnit
from rules.record import replace
from rules.sea.fleets.importing import ImportFleet
from rules.table.legal_orders import has_turn_on_land_map, is_awaited, may_play, own_units
from rules.table.random_terrain import RandomTerrain
from rules.table.set_up import is_setting_up
from rules.table.switches import FleetRepriced


def with_edit_button(reply: Reply, request: Action) -> Reply:
    """Add an Edit button to the refusal of a typed list, which reopens its form with the text.

    A refused deployment gets a button back to the deployment page instead.
    """
    if is_deployment_page_order(request):
        back = Button("Back to deploying", deployment_page_after(request), "game", primary=True)
        return replace(reply, buttons=[back])
    if not isinstance(request, TypedList) or len(request.text) > LONGEST_FORM_TEXT:
        return reply
    if isinstance(request, ImportArmy) and request.file is not None:
        return reply
    asks = isinstance(request, GiveDetails) and len(reply.buttons) > 1  # what sort of weapon it is
    primary = not (asks or any(button.primary for button in reply.buttons))
    scope: Scope = "turn" if isinstance(request, GiveDetails) else "always"
    return replace(
        reply, buttons=[*reply.buttons, Button("Edit", _form_query(request), scope, primary)]
    )


def _form_query(request: TypedList) -> Query:
    """Return the query that reopens the form in which this request was typed."""
    match request:
        case ImportFleet():
            return PasteFleet(request.side, request.text, request.replacing)
        case ImportArmy():
            return PasteArmy(request.side, request.text)
        case GiveDetails():
            return AskDetails(request.what, request.target, request.unit, request.text)
        case SetProfiles():
            return AskProfiles(request.text)
    return PasteTerrain(request.text)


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


def with_panel(reply: Reply, context: Context, request: Action) -> Reply:
    """Decide whether a result goes into the bulletin, and which page the pressed panel shows."""
    state, private = context.state, context.caller.pressed == "private"
    if reply.opens or state.result or not reply.ok:
        return reply
    quiet = not reply.ping  # an edit would ping nobody
    if is_setting_up(state) and private and is_deployment_page_order(request):
        # The rate limit allows one picture a press, so the public map waits for Ready.
        page = _with_result_above(
            reply, context, deployment_page(context, deployment_page_after(request))
        )
        return replace(reply, recorded=quiet, pictures={}, panel=page)
    if (
        is_setting_up(state)
        and request.shown_in == "checklist"
        and quiet
        and not _repriced_a_fleet(context)
    ):
        page = Reply(
            list(own_checklist_lines(state, context.player)),
            set_up_buttons(state, context.player, private=True),
            private=True,
            pictures=reply.pictures if isinstance(request, RandomTerrain) else {},
        )
        return replace(
            reply,
            recorded=True,
            panel=_with_result_above(reply, context, page) if private else None,
        )
    if private and request.shown_in == "turn record" and (may_play(context) or own_units(context)):
        page = _with_result_above(reply, context, _next_page(context, request))
        return replace(reply, recorded=quiet and not is_setting_up(state), panel=page)
    return reply


def _repriced_a_fleet(context: Context) -> bool:
    """Return whether a fleet was repriced, which the checklist would show but not explain."""
    return any(isinstance(e, FleetRepriced) for _, entry in context.saved for e in entry.events)


def _next_page(context: Context, request: Action) -> Reply:
    """Return the panel's page after an order. A unit that can still act stays selected."""
    piece = next(iter(context.saved[-1][1].events[0].about), None)
    if isinstance(request, SetUnit | TestLeadership) and own_units(context):
        return land_panel(context, UnitPanel(piece))
    if has_turn_on_land_map(context) and (at := page_after_order(request, context.state)):
        return map_panel(context, at)
    return turn_panel(context, piece)


def _with_result_above(result: Reply, context: Context, page: Reply) -> Reply:
    """Return a panel's page with the last order's result above it, shortened if need be."""
    entries = [entry for _, entry in context.saved]
    wordings = [result.lines, [one_line_summary(entry.events) for entry in entries]]
    if context.state.has_land_map and entries[1:]:
        wordings = [list(troops_in_brief(entries)), [small("The turn's record has the results.")]]
    shown = next(
        (lines for lines in wordings if fits_a_page([*lines, "", *page.lines])), wordings[-1]
    )
    return replace(page, lines=[*shown, "", *page.lines], again=Panel())
