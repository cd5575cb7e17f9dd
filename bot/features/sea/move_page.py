"""The sea panel's page for moving: a ship's planned move, and the buttons that steer it."""

from collections.abc import Iterator
from itertools import islice

from bot.features.panel_page import Page, page_button, plan_button
from bot.features.sea.attack_plan import AttackPlan, plan_attack
from bot.features.sea.ship_lines import reach_line, ship_line, voyage_line
from bot.ui.markup import bold, small
from bot.ui.narration import why_button
from bot.ui.queries.panel import Panel, TypeCourse
from bot.ui.reply import Button, Scene
from rules.ai.sea.normal import choose_ship_move
from rules.ai.sea.pathfinding import move_alongside, move_to_engage, state_after_move
from rules.board.courses import Course, Leg, is_warp, parse_course, write_course, write_short_course
from rules.board.positions import write_heading
from rules.board.shapes import distance
from rules.board.sliding import nearest_edge, slide
from rules.core.pieces import Ship, enemy_of
from rules.core.refusal import Refusal, raise_if_refused
from rules.core.state import State
from rules.core.words import half_inches, inches
from rules.data.sea import BEARINGS, WARSHIP
from rules.record import replace
from rules.sea.boarding import default_boarders
from rules.sea.convoy import reaches_safety
from rules.sea.fleeing_and_drifting import BEST_ROLL, RunForEdge, running_speed, safe_run
from rules.sea.gunnery.aiming import find_broadside_target, scoring_terrain_for
from rules.sea.movement import (
    PlottedMove,
    Sail,
    plot_course,
    poses_along,
    suggested_warps,
    way_ahead,
)
from rules.sea.ships import is_flaming
from rules.sea.steering import stretch_course, wheel_course
from rules.table.ending import points_for_burning
from rules.table.legal_orders import ShipChoices, sample_courses

MOST_TARGETS = 5
MOST_WARPS = 5
WORST_ROLL = 2  # of 2D6
# The steering buttons, with why each may change nothing. A label is also the view that says so.
STEERING = {
    "Port": "it has no room, or too little move, for that wheel",
    "Starboard": "it has no room, or too little move, for that wheel",
    "Less": "its last run cannot be any shorter",
    "More": "it has no move left, or something is in its way",
}
BOXED_IN = (
    f"It has no way ahead, so it may warp: up to {inches(WARSHIP.warp)} astern, and any turn on "
    "its centre."
)


def move_page(state: State, ship: Ship, at: Panel) -> Page:
    """Return the preview of a ship's move: the player's course, or else a suggested one."""
    try:
        move = _chosen_move(state, ship, at)
    except Refusal as fault:
        back, edit = course_fault_buttons(at)
        return Page(at, [bold(ship_line(ship)), str(fault)], edit, beside_primary=[back])
    if isinstance(move, RunForEdge):
        page = _run_page(state, ship, move, at)
    else:
        page = _course_page(state, ship, move, at)
    return replace(page, choices=list(_other_plan_choices(state, ship, at)))


def course_fault_buttons(at: Panel) -> list[Button]:
    """Return the buttons for a typed course that is refused: Back to the plan, and Edit."""
    edit = Button("Edit", TypeCourse(at), "turn", primary=True)
    return [page_button("Back to the plan", _steered(at, None)), edit]


def _steered(at: Panel, course: Course | None) -> Panel:
    """Return the same choices with this course, or with None for the suggested one."""
    route = None if course is None else write_short_course(course)
    return replace(at, view="", route=route, start=0)


def _chosen_move(state: State, ship: Ship, at: Panel) -> PlottedMove | RunForEdge:
    if at.view == "run" and (run := safe_run(state, ship)):
        return run
    if at.route is not None:
        return raise_if_refused(plot_course(state, ship, parse_course(at.route)))
    if at.target:
        target = find_broadside_target(state, at.target)
        alongside = move_alongside(state, ship, target) if at.to_board else None
        return alongside or move_to_engage(state, ship, target)
    order = choose_ship_move(state, ship)
    if isinstance(order, RunForEdge):
        return order
    return raise_if_refused(plot_course(state, ship, parse_course(order.course)))


def _course_page(state: State, ship: Ship, move: PlottedMove, at: Panel) -> Page:
    after, moved = state_after_move(state, ship, move)
    lines = [bold(ship_line(ship)), f"{bold('Plan:')} {_course_text(move.course)}."]
    lines += _outcome_lines(state, ship, move, at)
    if at.view in STEERING:
        lines.append(f"{bold(f'{at.view} changes nothing:')} {STEERING[at.view]}.")
    attack = AttackPlan(lines, [])
    if not (move.leaves or ship.is_merchantman):
        attack = plan_attack(ShipChoices(after, moved), lines, at.target, at.to_board)
    sail, then = Sail(ship.id, write_short_course(move.course)), _steered(at, None)
    if move.leaves and not reaches_safety(state, ship, move.end):
        beside = [replace(plan_button("Confirm and flee", [sail], then), danger=True)]
        primary = page_button("Back to the plan", then)
    elif attack.orders:
        beside = [plan_button("Confirm move", [sail], then)]
        label = f"{'Sail' if move.course else 'Hold'} and {'board' if attack.board else 'fire'}"
        primary = plan_button(label, [sail, *attack.orders], then)
    else:
        beside, primary = [], plan_button("Confirm", [sail], then)
    others = [page_button("Hold", _steered(at, ()))] if move.course else []
    if can_run := safe_run(state, ship):
        others.append(page_button("Run", replace(then, view="run")))
    why = why_button("warping") if is_warp(move.course) else why_button("sailing", "speed")
    used = f"Uses {half_inches(move.cost)} of {half_inches(move.allowance)}."
    boxed_in = not way_ahead(state, ship)
    notes = [
        *([small(BOXED_IN)] if boxed_in else []),
        *attack.notes,
        small(used if can_run else f"{used} It cannot run, so near the edge."),
        *([small(reach_line(ship))] if ship.crippled and not boxed_in else []),
    ]
    return Page(
        at,
        attack.lines,
        primary,
        notes,
        rows=[
            _steering_row(state, ship, move.course, at),
            [*others, _type_button(at, move.course), why],
        ],
        beside_primary=beside,
        scene=Scene(after, moved, start=ship, path=move.path),
    )


def _course_text(course: Course) -> str:
    """Write a course with its distances to half an inch, like "ahead 13½″, port 30°"."""
    legs = ", ".join(map(_leg_text, course)) or "hold position"
    return f"warp {legs}" if is_warp(course) else legs


def _leg_text(leg: Leg) -> str:
    if turn := leg.wheel or leg.spin:
        return write_course((Leg(wheel=turn),))
    length = leg.ahead or leg.astern
    return f"{'ahead' if leg.ahead else 'astern'} {(inches if length < 1 else half_inches)(length)}"


def _outcome_lines(state: State, ship: Ship, move: PlottedMove, at: Panel) -> Iterator[str]:
    if move.leaves and reaches_safety(state, ship, move.end):
        yield bold(f"That brings it safely through, for {ship.hull.points} points.")
    elif move.leaves:
        yield bold("That leaves the table, so the ship would count as fled.")
    elif ship.is_merchantman:
        yield from voyage_line(state, ship, move.end)
    elif at.target in state.sections and not any(is_flaming(state, gun) for gun in ship.guns):
        yield "It has no flaming gun, and only fire harms terrain."


def _run_page(state: State, ship: Ship, run: RunForEdge, at: Panel) -> Page:
    edge = nearest_edge(state, ship)
    speed = running_speed(state, ship, edge)
    farthest = min(speed + BEST_ROLL, run.distance or speed + BEST_ROLL)
    track = slide(state, ship, BEARINGS[edge], farthest, steered=True)
    ends = (half_inches(min(speed + roll, track.distance)) for roll in (WORST_ROLL, BEST_ROLL))
    stop = f", stopping at {track.stopped_by.name}" if track.stopped_by else ""
    lines = [
        bold(ship_line(ship)),
        f"{bold('Plan:')} run for the {edge} edge, {' to '.join(dict.fromkeys(ends))}{stop}.",
        "It cannot fire this turn, and will stay on the table.",
    ]
    after = replace(state, ships=state.ships | {ship.id: replace(ship, pose=track.end)})
    plan = _steered(at, None)
    others = [page_button("Hold", _steered(at, ())), _type_button(at, ()), why_button("fleeing")]
    return Page(
        at,
        lines,
        plan_button("Confirm the run", [run], plan),
        [small(f"A run is its {half_inches(speed)} plus 2D6. The picture shows the longest.")],
        rows=[_steering_row(state, ship, (), at), others],
        beside_primary=[page_button("Back to the plan", plan)] if at.view == "run" else [],
        scene=Scene(after, start=ship, path=(track.end.centre,)),
    )


def _steering_row(state: State, ship: Ship, course: Course, at: Panel) -> list[Button]:
    """Return the buttons that adjust a course. One that cannot keeps its place, and says why."""
    moves = (
        wheel_course(state, ship, course, -1),
        wheel_course(state, ship, course, 1),
        stretch_course(state, ship, course, -1),
        stretch_course(state, ship, course, 1),
    )
    unchanged = _steered(at, course)
    return [
        page_button(label, _steered(at, move.course) if move else replace(unchanged, view=label))
        for label, move in zip(STEERING, moves, strict=True)
    ]


def _type_button(at: Panel, course: Course) -> Button:
    typed = replace(_steered(at, None), route=write_course(course) if course else None)
    return Button("Type a course", TypeCourse(typed), "turn")


def _other_plan_choices(state: State, ship: Ship, at: Panel) -> Iterator[Button]:
    """Yield menu choices to engage or board a target, or to steer a plain course."""
    fresh = Panel(ship.id, skipped=at.skipped)
    enemies = sorted(state.in_play(enemy_of(ship.side)), key=lambda other: distance(ship, other))
    for enemy in enemies[:MOST_TARGETS]:
        about = f"{half_inches(distance(ship, enemy))} off, {enemy.wounds}/{enemy.hull.wounds}"
        engage = replace(fresh, target=enemy.id)
        yield page_button(f"Engage {enemy.label}", engage, about)
        if (
            default_boarders(state, ship)
            and isinstance(enemy, Ship)
            and move_alongside(state, ship, enemy)
        ):
            yield page_button(f"Close to board {enemy.tag}", replace(engage, to_board=True))
    prizes = (prize for prize in scoring_terrain_for(state, ship) if prize.pose)
    for prize in sorted(prizes, key=lambda other: distance(ship, other))[:MOST_TARGETS]:
        worth = points_for_burning(state, prize)
        about = f"{half_inches(distance(ship, prize))} off, {worth} points if set alight"
        yield page_button(f"Engage {prize.label}", replace(fresh, target=prize.id), about)
    if at.target or at.route is not None:
        yield page_button("The admiral's plan", fresh, "Forget my course and target")
    courses = filter(None, sample_courses(state, ship, strides=[1]))
    for course in (*islice(suggested_warps(state, ship), MOST_WARPS), *courses):
        heading = write_heading(round(poses_along(ship, course)[-1].heading))
        label = f"Warp to head {heading}" if is_warp(course) else f"Steer {heading}"
        yield page_button(label, _steered(at, course), _course_text(course))
