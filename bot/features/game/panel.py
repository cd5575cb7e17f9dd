"""Chooses the panel's page for a player's turn, carries out its plans, and previews a move."""

from functools import partial

from bot.features.context import Context, answer, answer_from_state
from bot.features.game.end_page import end_page, report_choices
from bot.features.game.show_map import NO_MAP
from bot.features.land.decisions import waiting_for_answer_page
from bot.features.land.turn_pages import charging_page, land_page
from bot.features.panel_page import END, END_EARLY, Page, page_reply
from bot.features.sea.move_page import course_fault_buttons
from bot.features.sea.ship_lines import allowance_lines
from bot.features.sea.turn_pages import sea_page
from bot.stored_records import Step
from bot.ui.markup import small
from bot.ui.narration import why_button
from bot.ui.queries.general import Status
from bot.ui.queries.panel import Panel, Plan, PreviewMove, TypeCourse
from bot.ui.reply import Button, Form, Reply, form_reply, refusal_reply
from rules.board.courses import parse_course
from rules.core.orders import read_order
from rules.core.permissions import Actor, check_owner_and_turn
from rules.core.pieces import Section, Ship, enemy_of
from rules.core.refusal import Refusal, raise_if_refused
from rules.core.state import State
from rules.parsing.names import Ref
from rules.record import replace
from rules.sea.gunnery.aiming import Target, find_broadside_target, why_not_fire_at
from rules.sea.movement import check_may_move, plot_course
from rules.sea.ships import find_afloat, why_out_of_play
from rules.table.legal_orders import may_play, must_decide, own_units, turn_step

COURSE_EXAMPLE = "6, port 45, 4"


def turn_page(actor: Actor, at: Panel) -> Page:
    """Return the page that a query asks for: a ship's, a unit's, or else the end of the turn."""
    step = turn_step(actor)
    if (decision := actor.state.decision) and may_play(actor):
        return charging_page(actor, step, at) or waiting_for_answer_page(
            actor.state, decision, step
        )
    if at.view in (END.view, END_EARLY.view):
        return end_page(actor, step, at)
    if page := sea_page(actor, step, at):
        reports = report_choices(actor, page.at)
        return replace(page, choices=[*page.choices, *reports])
    if at.piece in actor.state.platforms:  # the ships are done, so their choices no longer apply
        at = Panel(skipped=at.skipped)
    return land_page(actor, step, at) or end_page(actor, step, at)


def has_panel(actor: Actor) -> bool:
    """Return whether this player has a turn to play, or units to give standing orders to."""
    return may_play(actor) or bool(own_units(actor))


@answer.register
async def _show_panel(query: Panel, context: Context) -> Reply:
    if not has_panel(context) or (must_decide(context) and query == Panel()):
        return await answer(Status(), context)
    return await context.compute(lambda: page_reply(turn_page(context, query)), query)


@answer.register
async def _carry_out_plan(query: Plan, context: Context) -> Reply:
    steps, skipped = await context.compute(partial(_plan_steps, query, context), query)
    reply = await context.commit(*steps)
    left_out = (small(f"Left out: {reason}") for reason in dict.fromkeys(skipped))
    return replace(reply, lines=[*reply.lines, *left_out], skipped=skipped)


def _plan_steps(plan: Plan, context: Context) -> tuple[list[Step], list[str]]:
    """Work out a plan's orders in turn, and return them with the reasons for any that are left out.

    An earlier order's dice can make a later one impossible, as when its target is sunk. Nothing is
    ever done in its place.
    """
    steps: list[Step] = []
    skipped: list[str] = []
    for order in map(read_order, plan.orders):
        if steps and context.state_after(steps).result:
            break
        try:
            context.add_step(steps, order)
        except Refusal as refusal:
            if not steps:
                raise
            if not context.state_after(steps).waiting_cast:  # if one waits, the plan resumes later
                skipped.append(str(refusal))
    return steps, skipped


@answer_from_state
def _preview_move(query: PreviewMove, context: Context) -> Reply:
    state = context.state
    ship = find_afloat(state, query.ship)
    if state.mapped:
        check_owner_and_turn(context, ship)
    check_may_move(ship)
    if query.orders and query.engage:
        raise Refusal("Give `orders` or `engage`, not both.")
    if not state.mapped and (query.orders or query.engage):
        raise Refusal(f"{NO_MAP} On your own, `/ship move` with just the ship says how far.")
    if not state.mapped:
        return Reply(allowance_lines(state, ship), [why_button("speed", "wind")])
    target = _target_to_engage(state, ship, query.engage).id if query.engage else None
    at = Panel(ship.id, target=target, route=query.orders or None)
    try:
        if query.orders:
            raise_if_refused(plot_course(state, ship, parse_course(query.orders)))
    except Refusal as fault:
        return refusal_reply(str(fault), course_fault_buttons(at))
    return page_reply(turn_page(context, at))


def _target_to_engage(state: State, ship: Ship, name: Ref) -> Target:
    """Return the enemy or terrain with this name, or refuse if the ship cannot engage it."""
    target = find_broadside_target(state, name, ship.side)
    if isinstance(target, Section):
        raise_if_refused(why_not_fire_at(state, ship, target, "hull"))
    elif target.fate:
        raise_if_refused(why_out_of_play(target))
    elif target.side == ship.side:
        raise Refusal(f"{target.label} is {ship.side} too. Engage a {enemy_of(ship.side)} ship.")
    return target


@answer.register
async def _ask_for_course(query: TypeCourse, context: Context) -> Reply:
    ship = find_afloat(context.state, query.then.piece or 0)
    submit = Button(f"{ship.tag}'s course", replace(query.then, route=None), "turn")
    typed = query.then.route or ""
    form = Form(submit, COURSE_EXAMPLE, "Inches ahead, and degrees of wheel", typed)
    line = f"Give `/ship move` the ship and its `orders`, like `{COURSE_EXAMPLE}`."
    return form_reply(form, line)
