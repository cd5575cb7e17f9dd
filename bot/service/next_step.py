"""Seeing that no reply is a dead end."""

from bot.features.context import Context
from bot.features.game.checklist import own_checklist_lines
from bot.features.game.narration.entries import gist, troops_in_brief
from bot.features.land.deployment import deployment_page, is_from_page, page_after
from bot.features.land.map_panel import pages as field_pages
from bot.features.land.own_map_panel import land_panel
from bot.features.sea.panel import panel
from bot.ui.buttons import TypedList
from bot.ui.fitting import fits_a_page
from bot.ui.markup import small
from bot.ui.next_steps import CATCH_UP, another_game, own_next_step, set_up_buttons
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
from bot.ui.reply import LONGEST_BOX, Button, Reply
from rules.armies.guessed_profiles import SetProfiles
from rules.combat.leadership import TestLeadership
from rules.core.orders import Action
from rules.land.listing_units import SetUnit
from rules.record import replace
from rules.sea.fleets.importing import ImportFleet
from rules.table.legal_orders import is_awaited, may_play, own_units, plays_on_field
from rules.table.random_terrain import RandomTerrain
from rules.table.set_up import is_setting_up
from rules.table.switches import FleetRepriced


def with_edit(reply: Reply, request: Action) -> Reply:
    """A refused list gets a button that opens the box again with the list in it.

    A refused deployment gets the way back to its page.
    """
    if is_from_page(request):
        back = Button("Back to deploying", page_after(request), "game", primary=True)
        return replace(reply, buttons=[back])
    if not isinstance(request, TypedList) or len(request.text) > LONGEST_BOX:
        return reply
    if isinstance(request, ImportArmy) and request.file is not None:
        return reply
    asks = isinstance(request, GiveDetails) and len(reply.buttons) > 1  # about a weapon
    blue = not (asks or any(button.primary for button in reply.buttons))
    scope: Scope = "turn" if isinstance(request, GiveDetails) else "always"
    return replace(reply, buttons=[*reply.buttons, Button("Edit", _box(request), scope, blue)])


def _box(request: TypedList) -> Query:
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
    """Give a look or a refusal the player's next step, unless it has a better one."""
    if reply.form or reply.settles or any(button.primary for button in reply.buttons):
        return reply
    # Anyone may end an open table's turn, but whoever asks about a league has not come to.
    passing = context.state.is_open and isinstance(request, Query) and request.is_about_other_games
    step = own_next_step(context.game, context) if context.game.version and not passing else None
    if step and type(step.request) is type(request) and (reply.ok or step.request == request):
        step = None if not is_awaited(context) else step  # it would only lead back here
    if step and isinstance(request, Panel) and step == replace(CATCH_UP, primary=True) and reply.ok:
        step = None  # a panel out of turn is the status already
    if step is None and isinstance(request, Report) and context.state.result:
        step = replace(another_game(context.state), primary=True)
    if step is None and not (reply.ok or reply.buttons):
        step = Button("Help", Help(), primary=True)
    others = [each for each in reply.buttons if not step or each.request != step.request]
    return replace(reply, buttons=[*others, *([step] if step else [])])


def with_panel(reply: Reply, context: Context, request: Action) -> Reply:
    """Say where the result of a press goes, and what a private message that was pressed becomes."""
    state, private = context.state, context.caller.pressed == "private"
    if reply.opens or state.result or not reply.ok:
        return reply
    quiet = not reply.ping  # an edit would ping nobody
    if is_setting_up(state) and private and is_from_page(request):
        # One picture a press is all that a player's allowance can bear. Ready redraws the other.
        page = _under(reply, context, deployment_page(context, page_after(request)))
        return replace(reply, recorded=quiet, pictures={}, panel=page)
    if (
        is_setting_up(state)
        and request.shown_in == "checklist"
        and quiet
        and not _reprices(context)
    ):
        page = Reply(
            list(own_checklist_lines(state, context.player)),
            set_up_buttons(state, context.player, private=True),
            private=True,
            pictures=reply.pictures if isinstance(request, RandomTerrain) else {},
        )
        return replace(
            reply, recorded=True, panel=_under(reply, context, page) if private else None
        )
    if private and request.shown_in == "turn record" and (may_play(context) or own_units(context)):
        page = _under(reply, context, _next_page(context, request))
        return replace(reply, recorded=quiet and not is_setting_up(state), panel=page)
    return reply


def _reprices(context: Context) -> bool:
    """The checklist would show a fleet's new price, and not what that means."""
    return any(isinstance(e, FleetRepriced) for _, entry in context.saved for e in entry.events)


def _next_page(context: Context, request: Action) -> Reply:
    """A unit stays in hand after an order that leaves its turn unspent."""
    piece = next(iter(context.saved[-1][1].events[0].about), None)
    if isinstance(request, SetUnit | TestLeadership) and own_units(context):
        return land_panel(context, UnitPanel(piece))
    if plays_on_field(context) and (at := field_pages.page_after(request, context.state)):
        return field_pages.field_panel(context, at)
    return panel(context, piece)


def _under(result: Reply, context: Context, page: Reply) -> Reply:
    """A panel, with what the last order did above it."""
    entries = [entry for _, entry in context.saved]
    tellings = [result.lines, [gist(entry.events) for entry in entries]]
    if context.state.has_land_map and entries[1:]:
        tellings = [list(troops_in_brief(entries)), [small("The turn's record has the results.")]]
    told = next((each for each in tellings if fits_a_page([*each, "", *page.lines])), tellings[-1])
    return replace(page, lines=[*told, "", *page.lines], again=Panel())
