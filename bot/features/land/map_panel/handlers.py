"""Handles the map panel's queries: showing a page, previewing a move and giving orders."""

from functools import partial

from bot.features.context import Context, answer, answer_from_state
from bot.features.land.map_panel.moves import unit_move_page
from bot.features.land.map_panel.pages import map_panel
from bot.features.land.page_parts import turn_button
from bot.stored_records import Step
from bot.ui.queries.land import FieldPanel, GiveOrders, PreviewUnitMove, TypeMove
from bot.ui.queries.panel import Panel
from bot.ui.reply import Button, Form, Reply, form_reply, refusal_reply
from rules.ai.land.pathfinding import nearest_route, route_to, steps_ending_on_heading
from rules.ai.land.unit_orders import best_charge, suggested_order
from rules.board.positions import parse_heading, parse_pose
from rules.core.characters import host_of
from rules.core.permissions import check_owner_and_turn
from rules.core.refusal import Refusal, raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.land.charges import UnitCharge
from rules.land.movement import Route, parse_steps, plot_route, ready_to_move, write_steps
from rules.land.shooting import UnitShoot
from rules.land.targets import find_unit_or_terrain
from rules.land.unit_choices import UnitChoices
from rules.parsing.names import Ref, tidy_label
from rules.table.legal_orders import has_turn_on_land_map
from rules.units.finding import find_living, find_unit

MOVE_EXAMPLE = "2, left 30, 4"
NO_HEADING = -1  # no heading


@answer.register
async def _show_map_panel(query: FieldPanel, context: Context) -> Reply:
    if not has_turn_on_land_map(context):
        return await answer(Panel(), context)
    return await context.compute(lambda: map_panel(context, query), query)


@answer_from_state
def _preview_unit_move(query: PreviewUnitMove, context: Context) -> Reply:
    state, special = context.state, tidy_label(query.special)
    listed = find_living(state, query.unit)
    check_owner_and_turn(context, listed)
    unit = raise_if_refused(ready_to_move(state, listed))
    if query.orders and query.to:
        raise Refusal("Give `orders` or `to`, not both.")
    if special and not query.orders:
        raise Refusal("I plot only ordinary moves. With `special`, give the move as `orders`.")
    if query.to:
        return unit_move_page(state, unit, _route_toward(state, unit, query.to, query.heading))
    if query.orders or query.heading:
        return _preview_typed_move(state, unit, query, special)
    return unit_move_page(state, unit)


def _preview_typed_move(
    state: State, unit: Unit, query: PreviewUnitMove, special: str | None
) -> Reply:
    """Preview a typed move, or refuse it and offer the nearest that works."""
    heading = parse_heading(query.heading) if query.heading else None
    back = turn_button("Back to the plan", PreviewUnitMove(unit.id))
    form_query = TypeMove(unit.id, query.orders or "", special)
    edit = Button("Edit", form_query, "turn", primary=True)
    try:
        steps = parse_steps(query.orders or "hold")
    except Refusal as fault:
        return refusal_reply(str(fault), [back, edit])
    steps = steps if heading is None else steps_ending_on_heading(unit, steps, heading)
    if isinstance(route := plot_route(state, unit, steps, bool(special)), Route):
        return unit_move_page(state, unit, route, special)
    if not (nearest := nearest_route(state, unit, steps).steps):
        return refusal_reply(str(route), [back, edit])
    written = write_steps(nearest)
    instead = Button(f"Try {written}", PreviewUnitMove(unit.id, written), "turn", primary=True)
    return refusal_reply(
        f"{route} The nearest that works is {written}.",
        [back, turn_button("Edit", form_query), instead],
    )


def _route_toward(state: State, unit: Unit, to: Ref, heading: str | None) -> Route:
    """Return a route toward a unit, a piece of terrain or a typed point."""
    try:
        goal = find_unit_or_terrain(state, to)
    except Refusal:
        if isinstance(to, int) or not to.casefold().lstrip("(-x=: ")[:1].isdigit():
            raise
        pose = parse_pose(to, heading, NO_HEADING)
        return route_to(
            state, unit, pose.centre, None if pose.heading == NO_HEADING else pose.heading
        )
    if goal.id == unit.id:
        raise Refusal(f"That is {unit.name} itself. Give a point, like `30,20`, or another piece.")
    goal = host_of(state, goal) if isinstance(goal, Unit) else goal
    if not goal.pose:
        raise Refusal(f"{goal.label} is not on the map. Give a point, like `30,20`.")
    return route_to(state, unit, goal, parse_heading(heading) if heading else None)


@answer.register
async def _ask_for_move(query: TypeMove, context: Context) -> Reply:
    unit = find_living(context.state, query.unit)
    submit = Button("The unit's move", PreviewUnitMove(unit.id, special=query.special), "turn")
    form = Form(submit, MOVE_EXAMPLE, "Inches, wheels, turn about or width 4", query.steps)
    line = f"Give `/unit move` the unit and its `orders`, like `{MOVE_EXAMPLE}`."
    return form_reply(form, line)


@answer.register
async def _give_orders(query: GiveOrders, context: Context) -> Reply:
    return await context.commit(
        *await context.compute(partial(_order_steps, query, context), query)
    )


def _order_steps(query: GiveOrders, context: Context) -> list[Step]:
    """Apply each unit's order in turn, and return the steps.

    Each is planned only once the one before has been rolled, but a charge keeps the target that was
    shown.
    """
    steps: list[Step] = []
    for unit in query.units:
        check_owner_and_turn(context, find_unit(context.state, unit))
    for unit in query.units:
        state = context.state_after(steps)
        choices = UnitChoices(state, state.units[unit])
        if query.target:
            attack = UnitCharge if query.phase == "charges" else UnitShoot
            context.add_step(steps, attack(unit, query.target))
        elif choices.unit.models and not state.result:
            charging = query.phase == "charges"
            order = (
                _planned_charge(choices, context.state)
                if charging
                else suggested_order(choices, query.phase)
            )
            if order:
                context.add_step(steps, order)
    if not steps:
        raise Refusal(f"Those {query.phase} have been made, or no longer can be.")
    return steps


def _planned_charge(choices: UnitChoices, shown: State) -> UnitCharge | None:
    """Return the charge that the plan showed before any was made, if it is still possible."""
    planned = best_charge(UnitChoices(shown, shown.units[choices.unit.id]))
    if planned and planned.target.id in (charge.target.id for charge in choices.charges):
        return UnitCharge(choices.unit.id, planned.target.id)
    return None
