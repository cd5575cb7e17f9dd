"""The turn's panel, and a move's preview in it."""

from bot.features.context import Context, answer, looking
from bot.features.game.show_map import NO_MAP
from bot.features.land.own_map_panel import land_panel
from bot.features.sea.panel import panel
from bot.features.sea.ship_lines import allowance_lines
from bot.ui.narration import why
from bot.ui.queries.general import Status
from bot.ui.queries.panel import Panel, PreviewMove, TypeCourse, UnitPanel
from bot.ui.reply import Button, Form, Reply, form_reply, refusal
from rules.ai.sea.pathfinding import engage, lay_alongside
from rules.board.courses import parse_course
from rules.core.permissions import check_command
from rules.core.pieces import Section, Ship, enemy_of
from rules.core.refusal import Refusal, insist
from rules.core.state import State
from rules.sea.fleeing_and_drifting import safe_run
from rules.sea.gunnery.aiming import Target, find_mark, why_not_at
from rules.sea.movement import Passage, check_may_move, plot
from rules.sea.ships import find_afloat, why_out_of_play
from rules.table.legal_orders import may_play, own_units

COURSE_EXAMPLE = "6, port 45, 4"


@answer.register
async def _panel(query: Panel, context: Context) -> Reply:
    if not (may_play(context) or own_units(context)):
        return await answer(Status(), context)

    def work() -> Reply:
        ship = context.state.ships.get(query.piece or 0) if query.running else None
        return panel(context, query.piece, safe_run(context.state, ship) if ship else None)

    return await context.compute(work, query)


@answer.register
async def _unit_panel(query: UnitPanel, context: Context) -> Reply:
    if not own_units(context):
        return await answer(Panel(), context)
    return await context.compute(lambda: land_panel(context, query), query)


@looking
def _preview_move(query: PreviewMove, context: Context) -> Reply:
    state = context.state
    ship = find_afloat(state, query.ship)
    if state.mapped:
        check_command(context, ship)
    check_may_move(ship)
    if query.orders and query.engage:
        raise Refusal("Give `orders` or `engage`, not both.")
    if state.mapped and query.orders:
        return _on_course(context, ship, query.orders)
    if state.mapped and query.engage:
        target = find_mark(state, query.engage, ship.side)
        return panel(context, ship.id, _engaging(state, ship, target, query.to_board), target.id)
    if state.mapped:
        return panel(context, ship.id)
    if query.orders or query.engage:
        raise Refusal(f"{NO_MAP} On your own, `/ship move` with just the ship says how far.")
    return Reply(allowance_lines(state, ship), [why("speed", "wind")])


def _on_course(context: Context, ship: Ship, orders: str) -> Reply:
    try:
        passage = insist(plot(context.state, ship, parse_course(orders)))
    except Refusal as fault:
        edit = Button("Edit", TypeCourse(ship.id, orders), "turn", primary=True)
        return refusal(str(fault), [Button("Back to the plan", Panel(ship.id), "turn"), edit])
    return panel(context, ship.id, passage)


def _engaging(state: State, ship: Ship, target: Target, to_board: bool) -> Passage:
    if isinstance(target, Section):
        insist(why_not_at(state, ship, target, "hull"))
    elif target.fate:
        insist(why_out_of_play(target))
    elif target.side == ship.side:
        raise Refusal(f"{target.label} is {ship.side} too. Engage a {enemy_of(ship.side)} ship.")
    passage = lay_alongside(state, ship, target) if to_board else engage(state, ship, target)
    if not passage:
        raise Refusal(f"{ship.label} cannot get alongside {target.label} this turn.")
    return passage


@answer.register
async def _type_course(query: TypeCourse, context: Context) -> Reply:
    ship = find_afloat(context.state, query.ship)
    submit = Button(f"{ship.tag}'s course", PreviewMove(ship.id), "turn")
    form = Form(submit, COURSE_EXAMPLE, "Inches ahead, and degrees of wheel", query.course)
    line = f"Give `/ship move` the ship and its `orders`, like `{COURSE_EXAMPLE}`."
    return form_reply(form, line)
