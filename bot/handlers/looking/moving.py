"""A move's private preview."""

from functools import partial

from bot.handlers.context import Context, answer
from bot.handlers.looking.maps import NO_MAP
from bot.handlers.looking.ships import allowance_lines
from bot.present.shots import best_shots, odds_lines
from bot.present.why import why
from bot.protocol.markup import bold
from bot.protocol.queries import PreviewMove
from bot.protocol.reply import Button, Reply
from bot.protocol.scene import Scene
from rules import Refusal, State
from rules.ai.alongside import lay_alongside
from rules.ai.pilot import after, engage
from rules.base.refusal import insist
from rules.base.words import inches
from rules.board.course import parse_course, shorthand, write_course
from rules.board.places import write_pose
from rules.board.table import distance
from rules.model.authority import check_command
from rules.model.pieces import Ship, enemy_of
from rules.naval.boarding import boardable, squads_of
from rules.naval.movement.sailing import Passage, Sail, plot
from rules.naval.movement.speed import check_may_move
from rules.naval.ships.finding import find_afloat, find_in_play

MOST_ENGAGE_BUTTONS = 5


@answer.register
async def _preview_move(query: PreviewMove, context: Context) -> Reply:
    state = context.state
    ship = find_afloat(state, query.ship)
    if state.mapped:
        check_command(context, ship)
    check_may_move(ship)
    if query.orders and query.engage:
        raise Refusal("Give `orders` or `engage`, not both.")
    if not (query.orders or query.engage):
        return await context.compute(partial(_allowances, state, ship))
    if not state.mapped:
        raise Refusal(f"{NO_MAP} On your own, `/ship move` with just the ship says how far.")
    if query.orders:
        course = parse_course(query.orders)
        return await context.compute(
            lambda: _preview(state, ship, insist(plot(state, ship, course)))
        )
    target = find_in_play(state, query.engage or "")
    if target.side == ship.side:
        raise Refusal(f"{target.label} is {ship.side} too. Engage a {enemy_of(ship.side)} ship.")
    if query.to_board:
        if not (passage := await context.off_loop(lay_alongside, state, ship, target)):
            raise Refusal(f"{ship.label} cannot get alongside {target.label} this turn.")
    else:
        passage = await context.off_loop(engage, state, ship, target)
    return await context.compute(partial(_preview, state, ship, passage))


def _allowances(state: State, ship: Ship) -> Reply:
    lines = allowance_lines(state, ship)
    if not state.mapped:
        return Reply(lines, [why("speed", "wind")])
    enemies = sorted(state.in_play(enemy_of(ship.side)), key=lambda each: distance(ship, each))
    buttons = [
        Button(f"Engage {enemy.label}", PreviewMove(ship.id, engage=enemy.id), "turn")
        for enemy in enemies[:MOST_ENGAGE_BUTTONS]
    ]
    for enemy in enemies[:MOST_ENGAGE_BUTTONS] if squads_of(state, ship) else ():
        if isinstance(enemy, Ship) and lay_alongside(state, ship, enemy):
            closing = PreviewMove(ship.id, None, enemy.id, to_board=True)
            buttons.append(Button(f"Close to board {enemy.tag}", closing, "turn"))
    lines.append("Pick a target, or give `orders` like `6, port 45, 4`.")
    return Reply(
        lines, [*buttons, why("sailing", "speed")], True, pictures={"map.png": Scene(state, ship)}
    )


def _preview(state: State, ship: Ship, passage: Passage) -> Reply:
    then, moved = after(state, ship, passage)
    lines = [
        bold(f"{ship.label}: {write_course(passage.course)}"),
        f"Uses {inches(passage.cost)} of {inches(passage.allowance)}, and ends at "
        f"{write_pose(passage.end)}.",
    ]
    if passage.leaves:
        lines.append(bold("That leaves the table, so the ship would count as fled."))
    elif passage.hurried:
        lines.append(bold("That is too fast for a crippled ship to fire this turn."))
    else:
        odds = [line for order in best_shots(then, moved) for line in odds_lines(then, order)]
        lines += odds or ["No gun will have a shot from there."]
    lines += (f"It could board {enemy.label}." for enemy in boardable(then, moved))
    confirm = Button("Confirm", Sail(ship.id, shorthand(passage.course)), "turn", primary=True)
    picture = Scene(then, moved, start=ship, path=passage.path)
    return Reply(
        lines, [why("sailing", "speed"), confirm], private=True, pictures={"move.png": picture}
    )
