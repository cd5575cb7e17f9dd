"""The sea panel's page for moving: a ship's planned move, and the buttons that steer it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from bot.features.sea.ship_lines import reach_line, ship_line, voyage_line
from bot.features.sea.shot_lines import deck_shot_lines, planned_shot_line
from bot.ui.markup import bold, small
from bot.ui.narration import why_button
from bot.ui.queries.panel import Panel, PreviewMove, TakePlan, TypeCourse
from bot.ui.reply import Button, Reply, Scene
from rules.ai.sea.advice import best_broadsides
from rules.ai.sea.normal import choose_ship_move
from rules.ai.sea.pathfinding import move_alongside, state_after_move
from rules.ai.sea.target_values import best_deck_shots
from rules.board.courses import Course, is_warp, parse_course, write_course, write_short_course
from rules.board.positions import write_heading
from rules.board.shapes import distance
from rules.board.sliding import nearest_edge
from rules.core.pieces import Ship, enemy_of
from rules.core.refusal import raise_if_refused
from rules.core.state import State
from rules.core.words import inches
from rules.data.sea import WARSHIP
from rules.record import replace
from rules.sea.boarding import boardable_ships, default_boarders
from rules.sea.convoy import reaches_safety
from rules.sea.fleeing_and_drifting import RunForEdge, safe_run
from rules.sea.gunnery.aiming import Shot, scoring_terrain_for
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
from rules.table.legal_orders import DeckShot, ShipChoices, sample_courses

MOST_TARGETS = 5
MOST_WARPS = 5
BOXED_IN = (
    f"It has no way ahead, so it may warp: up to {inches(WARSHIP.warp)} astern, and any turn on "
    "its centre."
)


def ship_move_page(
    state: State, ship: Ship, plan: PlottedMove | RunForEdge | None, menu: str, target: int | None
) -> Reply:
    """Return the preview of a ship's move, whose last button carries it out.

    With no `plan`, it shows the computer's suggestion. `target` is the enemy that the player
    picked.
    """
    plan = plan or _suggested_move(state, ship)
    choices = list(_other_plan_choices(state, ship, menu))
    if isinstance(plan, RunForEdge):
        lines, picture = list(_run_for_edge_lines(state, ship, plan)), Scene(state, ship)
        buttons = [
            *_steering_buttons(state, ship, None),
            why_button("fleeing"),
            Button("Confirm the run", plan, "turn"),
        ]
    else:
        then, moved = state_after_move(state, ship, plan)
        there = ShipChoices(then, moved)
        shots = [] if plan.leaves else best_broadsides(there, target)
        volleys = [] if plan.leaves else best_deck_shots(there, target)
        lines = list(_passage_lines(state, ship, plan, shots, volleys))
        if target in state.sections and not any(is_flaming(state, gun) for gun in ship.guns):
            lines.insert(1, "It has no flaming gun, and only fire harms terrain.")
        picture = Scene(then, moved, start=ship, path=plan.path)
        buttons = [
            *_steering_buttons(state, ship, plan.course),
            why_button("warping") if is_warp(plan.course) else why_button("sailing", "speed"),
            *_confirm_buttons(state, ship, plan, bool(shots or volleys), target),
        ]
    row = next(place for place, button in enumerate(buttons) if button.label == "Why?")
    buttons[row] = replace(buttons[row], starts_row=True)
    return Reply(
        [bold(ship_line(ship)), *lines], [*choices, *buttons], pictures={"move.png": picture}
    )


def _suggested_move(state: State, ship: Ship) -> PlottedMove | RunForEdge:
    order = choose_ship_move(state, ship)
    return (
        order
        if isinstance(order, RunForEdge)
        else raise_if_refused(plot_course(state, ship, parse_course(order.course)))
    )


def _passage_lines(
    state: State,
    ship: Ship,
    passage: PlottedMove,
    shots: Sequence[Shot],
    volleys: Sequence[DeckShot],
) -> Iterator[str]:
    """Yield a planned course, what the ship could do at its end, and the distance used."""
    then, moved = state_after_move(state, ship, passage)
    yield f"{bold('Plan:')} {write_course(passage.course)}."
    if passage.leaves and reaches_safety(state, ship, passage.end):
        yield bold(f"That brings it safely through, for {ship.hull.points} points.")
    elif passage.leaves:
        yield bold("That leaves the table, so the ship would count as fled.")
    elif ship.is_merchantman:
        yield from voyage_line(state, ship, passage.end)
    elif passage.hurried:
        yield bold("That is too fast for a crippled ship to fire this turn.")
    elif ship.guns:
        yield from [f"• {planned_shot_line(then, shot)}" for shot in shots] or [
            "No gun will have a shot from there."
        ]
    yield from deck_shot_lines(then, volleys)
    yield from (f"• It could then board {enemy.label}." for enemy in boardable_ships(then, moved))
    reach = reach_line(ship) if way_ahead(state, ship) else BOXED_IN
    yield small(f"Uses {inches(passage.cost)} of {inches(passage.allowance)}. {reach}")


def _run_for_edge_lines(state: State, ship: Ship, run: RunForEdge) -> Iterator[str]:
    limit = f", stopping by {inches(run.distance)}" if run.distance else ""
    edge = nearest_edge(state, ship)
    yield f"{bold('Plan:')} run for the {edge} edge at its speed plus 2D6{limit}."
    yield "It cannot fire this turn, and will stay on the table."


def _confirm_buttons(
    state: State, ship: Ship, passage: PlottedMove, fires: bool, target: int | None
) -> Iterator[Button]:
    course = write_short_course(passage.course)
    if passage.leaves and not reaches_safety(state, ship, passage.end):
        yield Button("Confirm and flee", Sail(ship.id, course), "turn", danger=True)
        yield Button("Back to the plan", Panel(ship.id), "turn")
    elif fires:
        yield Button("Confirm move", Sail(ship.id, course), "turn")
        yield Button(
            "Sail and fire" if passage.course else "Hold and fire",
            TakePlan((ship.id,), course, target),
            "turn",
        )
    else:
        yield Button("Confirm", Sail(ship.id, course), "turn")


def _steering_buttons(state: State, ship: Ship, planned: Course | None) -> Iterator[Button]:
    """Yield the buttons that adjust a course.

    One that can do nothing is disabled, so that the others keep their places.
    """
    course = planned or ()
    steps = {
        "Port": wheel_course(state, ship, course, -1),
        "Starboard": wheel_course(state, ship, course, 1),
        "Less": stretch_course(state, ship, course, -1),
        "More": stretch_course(state, ship, course, 1),
    }
    for label, passage in steps.items():
        preview = PreviewMove(ship.id, write_short_course(passage.course if passage else course))
        yield Button(label, preview, "turn", disabled=not passage)
    yield Button("Hold", PreviewMove(ship.id, "0"), "turn", starts_row=True)
    stuck = planned is None or not safe_run(state, ship)
    yield Button("Run", Panel(ship.id, view="run"), "turn", disabled=stuck)
    yield Button(
        "Type a course", TypeCourse(ship.id, write_course(course) if course else ""), "turn"
    )


def _other_plan_choices(state: State, ship: Ship, menu: str) -> Iterator[Button]:
    """Yield menu choices to engage or board a target, or to steer a plain course."""
    choice = partial(Button, scope="turn", menu=menu)
    enemies = sorted(state.in_play(enemy_of(ship.side)), key=lambda other: distance(ship, other))
    for enemy in enemies[:MOST_TARGETS]:
        about = f"{inches(round(distance(ship, enemy)))} off, {enemy.wounds}/{enemy.hull.wounds}"
        yield choice(f"Engage {enemy.label}", PreviewMove(ship.id, engage=enemy.id), about=about)
        if (
            default_boarders(state, ship)
            and isinstance(enemy, Ship)
            and move_alongside(state, ship, enemy)
        ):
            yield choice(
                f"Close to board {enemy.tag}", PreviewMove(ship.id, engage=enemy.id, to_board=True)
            )
    prizes = (prize for prize in scoring_terrain_for(state, ship) if prize.pose)
    for prize in sorted(prizes, key=lambda other: distance(ship, other))[:MOST_TARGETS]:
        about = f"{inches(round(distance(ship, prize)))} off, {prize.worth} points if set alight"
        yield choice(f"Engage {prize.label}", PreviewMove(ship.id, engage=prize.id), about=about)
    courses = filter(None, sample_courses(state, ship, strides=[1]))
    for course in (*islice(suggested_warps(state, ship), MOST_WARPS), *courses):
        heading = write_heading(round(poses_along(ship, course)[-1].heading))
        label = f"Warp to head {heading}" if is_warp(course) else f"Steer {heading}"
        yield choice(
            label, PreviewMove(ship.id, write_short_course(course)), about=write_course(course)
        )
