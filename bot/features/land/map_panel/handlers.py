"""The panel on the land map, and a unit's move previewed in it."""

from functools import partial

from bot.features.context import Context, answer, looking
from bot.features.land.map_panel.moves import mover_page
from bot.features.land.map_panel.pages import field_panel
from bot.features.land.page_parts import press
from bot.records import Step
from bot.ui.queries.panel import FieldPanel, GiveOrders, Panel, PreviewUnitMove, TypeMove
from bot.ui.reply import Button, Form, Reply, form_reply, refusal
from rules.ai.land.general import best_charge, order_of
from rules.ai.land.pathfinding import ending_on, nearest_route, route_to
from rules.board.positions import parse_heading, parse_pose
from rules.core.characters import host_of
from rules.core.permissions import check_command
from rules.core.refusal import Refusal, insist
from rules.core.state import State
from rules.core.units import Unit
from rules.land.charges import UnitCharge
from rules.land.movement import Route, parse_steps, plot_route, ready_to_move, write_steps
from rules.land.shooting import UnitShoot
from rules.land.targets import find_unit_or_terrain
from rules.land.unit_choices import UnitChoices
from rules.parsing.names import Ref, tidy_label
from rules.table.legal_orders import plays_on_field
from rules.units.finding import find_living, find_unit

MOVE_EXAMPLE = "2, left 30, 4"
ANY_WAY = -1  # no heading


@answer.register
async def _field_panel(query: FieldPanel, context: Context) -> Reply:
    if not plays_on_field(context):
        return await answer(Panel(), context)
    return await context.compute(lambda: field_panel(context, query), query)


@looking
def _preview_unit_move(query: PreviewUnitMove, context: Context) -> Reply:
    state, special = context.state, tidy_label(query.special)
    listed = find_living(state, query.unit)
    check_command(context, listed)
    unit = insist(ready_to_move(state, listed))
    if query.orders and query.to:
        raise Refusal("Give `orders` or `to`, not both.")
    if special and not query.orders:
        raise Refusal("I plot only ordinary moves. With `special`, give the move as `orders`.")
    if query.to:
        return mover_page(state, unit, _toward(state, unit, query.to, query.heading))
    if query.orders or query.heading:
        return _as_typed(state, unit, query, special)
    return mover_page(state, unit)


def _as_typed(state: State, unit: Unit, query: PreviewUnitMove, special: str | None) -> Reply:
    heading = parse_heading(query.heading) if query.heading else None
    back = press("Back to the plan", PreviewUnitMove(unit.id))
    box = TypeMove(unit.id, query.orders or "", special)
    edit = Button("Edit", box, "turn", primary=True)
    try:
        steps = parse_steps(query.orders or "hold")
    except Refusal as fault:
        return refusal(str(fault), [back, edit])
    steps = steps if heading is None else ending_on(unit, steps, heading)
    if isinstance(route := plot_route(state, unit, steps, bool(special)), Route):
        return mover_page(state, unit, route, special)
    if not (nearest := nearest_route(state, unit, steps).steps):
        return refusal(str(route), [back, edit])
    written = write_steps(nearest)
    instead = Button(f"Try {written}", PreviewUnitMove(unit.id, written), "turn", primary=True)
    return refusal(
        f"{route} The nearest that works is {written}.", [back, press("Edit", box), instead]
    )


def _toward(state: State, unit: Unit, to: Ref, heading: str | None) -> Route:
    try:
        goal = find_unit_or_terrain(state, to)
    except Refusal:
        if isinstance(to, int) or not to.casefold().lstrip("(-x=: ")[:1].isdigit():
            raise
        pose = parse_pose(to, heading, ANY_WAY)
        return route_to(state, unit, pose.centre, None if pose.heading == ANY_WAY else pose.heading)
    if goal.id == unit.id:
        raise Refusal(f"That is {unit.name} itself. Give a point, like `30,20`, or another piece.")
    goal = host_of(state, goal) if isinstance(goal, Unit) else goal
    if not goal.pose:
        raise Refusal(f"{goal.label} is not on the map. Give a point, like `30,20`.")
    return route_to(state, unit, goal, parse_heading(heading) if heading else None)


@answer.register
async def _type_move(query: TypeMove, context: Context) -> Reply:
    unit = find_living(context.state, query.unit)
    submit = Button("The unit's move", PreviewUnitMove(unit.id, special=query.special), "turn")
    form = Form(submit, MOVE_EXAMPLE, "Inches, wheels, turn about or width 4", query.steps)
    line = f"Give `/unit move` the unit and its `orders`, like `{MOVE_EXAMPLE}`."
    return form_reply(form, line)


@answer.register
async def _give_orders(query: GiveOrders, context: Context) -> Reply:
    return await context.commit(*await context.compute(partial(_orders, query, context), query))


def _orders(query: GiveOrders, context: Context) -> list[Step]:
    """Each is planned only once the one before has been rolled, but a charge keeps its target."""
    steps: list[Step] = []
    for unit in query.units:
        check_command(context, find_unit(context.state, unit))
    for unit in query.units:
        state = steps[-1][0].state if steps else context.state
        hand = UnitChoices(state, state.units[unit])
        if query.target:
            attack = UnitCharge if query.phase == "charges" else UnitShoot
            context.follow(steps, attack(unit, query.target))
        elif hand.unit.models and not state.result:
            charging = query.phase == "charges"
            order = _as_planned(hand, context.state) if charging else order_of(hand, query.phase)
            if order:
                context.follow(steps, order)
    if not steps:
        raise Refusal(f"Those {query.phase} have been made, or no longer can be.")
    return steps


def _as_planned(hand: UnitChoices, shown: State) -> UnitCharge | None:
    """The charge that the plan had before any was made, if it can still be."""
    planned = best_charge(UnitChoices(shown, shown.units[hand.unit.id]))
    if planned and planned.target.id in (each.target.id for each in hand.charges):
        return UnitCharge(hand.unit.id, planned.target.id)
    return None
