"""Handles the queries that preview a unit's move: typed, toward a goal, or suggested."""

from bot.features.context import Context, answer, answer_from_state
from bot.features.land.panel.moves import selected_move_page, unit_move_page
from bot.features.land.panel.reasons import why_no_action
from bot.features.land.panel.turn import LandTurn
from bot.features.panel_page import page_button, page_reply
from bot.ui.queries.land import PreviewUnitMove, TypeMove
from bot.ui.queries.panel import Panel
from bot.ui.reply import Button, Form, Reply, form_reply, refusal_reply
from rules.ai.land.pathfinding import nearest_route, route_to, steps_ending_on_heading
from rules.board.positions import parse_heading, parse_pose
from rules.core.characters import host_of
from rules.core.permissions import check_owner_and_turn
from rules.core.refusal import Refusal, raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.land.movement import ready_to_move
from rules.land.routes import Route, plot_route
from rules.land.steps import parse_steps, write_steps
from rules.land.targets import find_unit_or_terrain
from rules.land.unit_choices import UnitChoices
from rules.parsing.names import Ref, tidy_label
from rules.record import replace
from rules.table.legal_orders import turn_step
from rules.table.phases import open_phases
from rules.units.finding import find_living

MOVE_EXAMPLE = "2, left 30, 4"
NO_HEADING = -1  # what `parse_pose` is told to give a point that was typed without a heading


@answer_from_state
def _preview_unit_move(query: PreviewUnitMove, context: Context) -> Reply:
    state, special = context.state, tidy_label(query.special)
    listed = find_living(state, query.unit)
    check_owner_and_turn(context, listed)
    unit = raise_if_refused(ready_to_move(state, listed))
    turn, at = LandTurn(context, turn_step(context)), Panel(skipped=query.skipped)
    choices = UnitChoices(state, listed)
    if "moves" not in open_phases(context) and not special:
        raise Refusal(why_no_action(turn, choices, "moves"))
    if query.orders and query.to:
        raise Refusal("Give `orders` or `to`, not both.")
    if special and not query.orders:
        raise Refusal("I plot only ordinary moves. With `special`, give the move as `orders`.")
    if query.to:
        route = _route_toward(state, unit, query.to, query.heading)
        return page_reply(unit_move_page(turn, unit, route, at))
    if query.orders or query.heading:
        return _preview_typed_move(turn, unit, query, special)
    return page_reply(selected_move_page(turn, choices, at))


def _preview_typed_move(
    turn: LandTurn, unit: Unit, query: PreviewUnitMove, special: str | None
) -> Reply:
    """Preview a typed move, or refuse it and offer the nearest that works."""
    heading = parse_heading(query.heading) if query.heading else None
    state, at = turn.state, Panel(unit.id, phase="moves", skipped=query.skipped)
    back = page_button("Back to the plan", at)
    form_query = TypeMove(unit.id, query.orders or "", special, query.skipped)
    edit = Button("Edit", form_query, "turn", primary=True)
    try:
        steps = parse_steps(query.orders or "hold")
    except Refusal as fault:
        return refusal_reply(str(fault), [back, edit])
    steps = steps if heading is None else steps_ending_on_heading(unit, steps, heading)
    if isinstance(route := plot_route(state, unit, steps, bool(special)), Route):
        return page_reply(unit_move_page(turn, unit, route, at, special))
    if not (nearest := nearest_route(state, unit, steps).steps):
        return refusal_reply(str(route), [back, edit])
    written = write_steps(nearest)
    instead = Button(f"Try {written}", replace(at, route=written), "turn", primary=True)
    return refusal_reply(
        f"{route} The nearest that works is {written}.",
        [back, replace(edit, primary=False), instead],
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
    submit = Button(
        "The unit's move",
        PreviewUnitMove(unit.id, special=query.special, skipped=query.skipped),
        "turn",
    )
    form = Form(submit, MOVE_EXAMPLE, "Inches, wheels, turn about or width 4", query.steps)
    line = f"Give `/unit move` the unit and its `orders`, like `{MOVE_EXAMPLE}`."
    return form_reply(form, line)
