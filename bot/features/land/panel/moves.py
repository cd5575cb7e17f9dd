"""The pages for moving: one unit's move, the whole army's, and moves on the players' own map."""

from collections.abc import Callable, Iterator, Sequence

from bot.features.land.panel.odds import charge_text, shot_text, shots_by_worth, wall_text
from bot.features.land.panel.reasons import why_no_action, why_no_shot
from bot.features.land.panel.turn import (
    WHOLE_PHASE,
    LandTurn,
    leave_phase_button,
    page_after,
    piece_choice,
    short_name,
    unit_menu,
)
from bot.features.land.unit_lines import tagged_name
from bot.features.panel_page import Page, has_room, page_button, plan_button
from bot.ui.markup import bold, small
from bot.ui.narration import MOST_NAMES, range_text, unit_place
from bot.ui.queries.land import PreviewUnitMove, TypeMove
from bot.ui.queries.panel import Panel
from bot.ui.reply import Button, Scene
from rules.ai.land.move_outlook import Outlook, open_to_charge, outlook_after_move
from rules.ai.land.pathfinding import Steering
from rules.ai.land.unit_orders import best_move, distance_to_enemy, suggested_order
from rules.board.shapes import distance, placed_terrain
from rules.board.unit_positions import placed_units
from rules.core.characters import host_of, is_with_unit
from rules.core.dice import trial_dice
from rules.core.orders import Order
from rules.core.pieces import Section
from rules.core.refusal import raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capitalise, half_inches, inches, join_words
from rules.engine import apply
from rules.land.movement import MoveUnit
from rules.land.routes import Route, plot_route
from rules.land.steps import Step, parse_steps, write_steps
from rules.land.unit_choices import UnitChoices, units_to_join
from rules.magic.kinds.wall import walls_crossed
from rules.record import replace
from rules.units.effects import own_effects

MOST_PROSPECTS = 4
MOST_FULL_NAMES = 8  # a larger army's plan gives only tags, which the picture has a key to
MOST_GOALS = {"enemy": 8, "terrain": 5, "friend": 4}  # together, one page of the menu
PACES = {"marched": "March", "moved": "Move", "reformed": "Reform"}
NO_TURN = "it has no room, or too little move, for that turn"


def moves_page(turn: LandTurn, at: Panel) -> Page | None:
    """Return the page for one unit's move or the army's, or None if nobody is left to move."""
    if not turn.state.has_land_map:
        return _own_map_page(turn, at) if turn.step.army else None
    army = [choices for choices in turn.step.army if choices.unit.id not in at.skipped]
    left = sorted((choices for choices in army if choices.awaits_move), key=distance_to_enemy)
    if at.view != WHOLE_PHASE and not left:
        return None
    if at.view != WHOLE_PHASE and (at.piece or not left[1:]):
        return selected_move_page(turn, left[0], Panel(phase="moves", skipped=at.skipped))
    return _army_page(turn, left, at)


def _own_map_page(turn: LandTurn, at: Panel) -> Page:
    state = turn.state
    lines = [bold("Moves"), "Move on your own map now. Any charges come first."]
    notes = [small("If a unit enters terrain, climbs, flies or joins another, pick it and say so.")]
    units = [piece_choice(state, u.unit, Panel(u.unit.id, "unit", "moves")) for u in turn.step.army]
    done = page_button("I have moved", page_after("moves"))
    return Page(at, lines, done, notes, "Pick a unit, or go to…", units, turn.ways_out("moves"))


def _army_page(turn: LandTurn, left: Sequence[UnitChoices], at: Panel) -> Page:
    """Return the suggested moves for the whole army, with a picture of where they would end."""
    state = planned = turn.state
    orders: list[Order] = []
    movers: list[Unit] = []
    staying: list[Unit] = []
    for choices in left:
        unit = planned.units[choices.unit.id]
        if not (order := suggested_order(UnitChoices(planned, unit), "moves")):
            staying.append(unit)
            continue
        after = apply(planned, order, trial_dice(), turn.actor.player)[0]
        if not has_room(_plan_lines(turn, [*movers, after.units[unit.id]], short_name)):
            break
        planned = after
        orders.append(order)
        movers.append(after.units[unit.id])
    name = tagged_name if len(left) <= MOST_FULL_NAMES else short_name
    lines = _plan_lines(turn, movers, name)
    lines = lines if has_room(lines) else _plan_lines(turn, movers, short_name)
    names = join_words((name(state, unit) for unit in staying), most=MOST_NAMES)
    notes = [f"• {bold('Stay:')} {names}."] if staying else []
    if exposed := [short_name(state, unit) for unit in open_to_charge(planned, movers)]:
        names = join_words(exposed, most=MOST_NAMES)
        notes.insert(0, f"• {bold('Could then be charged:')} {names}.")
    primary = leave_phase_button("moves")
    beside = [
        page_button("One by one", Panel(u.unit.id, phase="moves", skipped=at.skipped))
        for u in left[:1]
    ]
    if orders:
        label, then = "Move everyone as planned", page_after("moves")
        if len(movers) + len(staying) < len(left):
            skipped = (*at.skipped, *(unit.id for unit in staying))
            label, then = "Make these moves", Panel(phase="moves", skipped=skipped)
        notes.append(small("The picture shows where they would end. Nobody has moved yet."))
        primary, beside = plan_button(label, orders, then), [*beside, primary]
    stuck = [choices for choices in turn.step.army if not (left or choices.mover)]
    notes += (f"• {why_no_action(turn, choices, 'moves')}" for choices in stuck[:MOST_NAMES])
    return Page(
        at,
        lines,
        primary,
        notes,
        "Command one unit, or go to…",
        list(unit_menu((choices for choices in turn.step.army if choices.mover), "Move", at)),
        turn.ways_out("moves"),
        beside_primary=beside,
        scene=Scene(planned),
    )


def _plan_lines(
    turn: LandTurn, movers: Sequence[Unit], name: Callable[[State, Unit], str]
) -> list[str]:
    opening = turn.closing_lines("moves") if movers else ["Nobody moves."]
    lines = [bold("Moves: the plan"), *opening]
    for pace, verb in PACES.items():
        if names := [name(turn.state, unit) for unit in movers if unit.this_turn.pace == pace]:
            lines.append(f"• {bold(f'{verb}:')} {', '.join(names)}.")
    for unit in movers:
        if lost := _lost_by_moving(turn.state.units[unit.id]):
            lines.append(f"• {name(turn.state, unit)} would lose its {lost}.")
    return lines


def selected_move_page(turn: LandTurn, choices: UnitChoices, at: Panel) -> Page:
    """Return the preview of the move that a query holds, or else of the computer's suggestion."""
    state, unit = turn.state, choices.mover
    assert unit
    if at.route and isinstance(route := plot_route(state, unit, parse_steps(at.route)), Route):
        return unit_move_page(turn, unit, route, at)
    suggested = best_move(choices) or raise_if_refused(plot_route(state, unit, ()))
    return unit_move_page(turn, unit, suggested, at)


def unit_move_page(
    turn: LandTurn, unit: Unit, route: Route, at: Panel, special: str | None = None
) -> Page:
    """Return the preview of one unit's move, with the buttons that steer it."""
    state, steps = turn.state, write_steps(route.steps)
    at = replace(at, piece=unit.id, phase="moves", route=steps)
    ahead = outlook_after_move(state, route)
    steering = _steered_routes(Steering(state, unit, route))
    lines = [bold(tagged_name(state, unit)), *_route_lines(state, unit, route, special)]
    if isinstance(reason := steering.get(at.view), str):
        lines.append(f"{bold(f'{at.view} changes nothing:')} {reason}.")
    lines += [] if special else turn.closing_lines("moves")
    notes = [*_prospect_lines(ahead), _cost_line(route)]
    skip = then = Panel(unit.id, phase="moves", skipped=(*at.skipped, unit.id))
    if route.steps and (hosts := units_to_join(ahead.now.state, ahead.now.unit)):
        notes.insert(0, f"• It can then join {join_words((h.name for h in hosts), 'or', 3)}.")
        then = replace(skip, view="join")
    # A button that cannot change the move keeps its place, and says why when it is pressed.
    buttons = [
        page_button(
            label,
            replace(at, view=label, start=0)
            if isinstance(steered, str)
            else replace(at, view="", route=write_steps(steered), start=0),
        )
        for label, steered in steering.items()
    ]
    typed = TypeMove(unit.id, steps if route.steps else "", special, at.skipped)
    others = [u for u in turn.step.army if u.mover and u.unit.id != unit.id]
    beside = [page_button("Skip", skip)]
    if any(choices.awaits_move for choices in others):
        beside.append(
            page_button("All the moves", Panel(None, WHOLE_PHASE, "moves", skipped=at.skipped))
        )
    menu = [*_destination_choices(state, unit, at), *unit_menu(others, "Move", at)]
    return Page(
        at,
        lines,
        plan_button("Confirm", [MoveUnit(unit.id, steps, special)], then),
        notes,
        "Go toward, or another unit…",
        [] if special else menu,
        turn.ways_out("moves"),
        [buttons[:4], [*buttons[4:], Button("Type", typed, "turn")]],
        beside,
        Scene(ahead.now.state, route.end, unit, route.path),
    )


def _route_lines(state: State, unit: Unit, route: Route, special: str | None) -> Iterator[str]:
    steps = (half_inches(s.ahead) if s.ahead else write_steps((s,)) for s in route.steps)
    ends = f" It ends {where}." if route.steps and (where := unit_place(state, route.end)) else ""
    yield f"{bold('Plan:')} {', '.join(steps) or 'hold'}{_manner(unit, route)}.{ends}"
    if route.steps and is_with_unit(state, unit):
        yield f"• {unit.name} leaves {host_of(state, unit).name}."
    if route.pace != "held" and (lost := _lost_by_moving(unit)):
        yield f"• {bold(f'It loses its {lost}.')}"
    for crossed in walls_crossed(state, unit, route.end):
        yield f"• {bold(f'It takes {wall_text(crossed)}.')}"
    if special:
        yield f"• By a special rule, shown to all: {special}."


def _lost_by_moving(unit: Unit) -> str:
    """Name the rules that a unit would lose for good by moving, if it has any."""
    return join_words(own_effects(unit).rules("lost when moved"))


def _manner(unit: Unit, route: Route) -> str:
    """Return the words that follow a plan's steps, for any move but an ordinary walk."""
    if route.is_reform:
        return ", as a reform"
    if route.marched:
        return ", at a march"
    if unit.flies and route.steps:
        return ", flying" if route.is_flight else ", on foot"
    return ""


def _prospect_lines(ahead: Outlook) -> Iterator[str]:
    """Yield what could charge the unit after its move, and what it could shoot or charge."""
    state, shooter = ahead.now.state, ahead.now if ahead.now.shots else ahead.next_turn
    shots = [(s.target, shot_text(shooter, s)) for s in shots_by_worth(shooter)]
    prospects: dict[str, Sequence[tuple[Unit | Section, str]]] = {
        bold("It could be charged by"): [(c.unit, charge_text(c)) for c in ahead.threats],
        "It can then shoot" if ahead.now.shots else "Next turn it could shoot": shots,
        "Next turn it could charge": [(c.target, charge_text(c)) for c in ahead.next_turn.charges],
    }
    if ahead.now.weapon and not ahead.now.shots:
        yield f"• From there: {why_no_shot(ahead.now)}"
    for title, found in prospects.items():
        if found:  # only the first in full, so that the page fits a phone
            (first, terms), *others = found
            rest = (short_name(state, piece) for piece, _ in others)
            names = (f"{tagged_name(state, first)} ({terms})", *rest)
            yield f"• {title} {join_words(names, 'or', MOST_PROSPECTS)}."
    if not ahead.threats:
        yield "• No enemy could charge it there."


def _cost_line(route: Route) -> str:
    notes = [f"Uses {range_text(route.cost)} of {inches(route.allowance)}"]
    notes += [f"Slowed by {join_words(route.slowed_by)}"] if route.slowed_by else []
    notes += [capitalise(route.no_march)] if route.no_march else []
    return small(f"{'. '.join(notes)}.")


def _destination_choices(state: State, unit: Unit, at: Panel) -> Iterator[Button]:
    """Yield choices for the nearest enemies, terrain and friends to move toward."""
    others = [other for other in placed_units(state) if other.id != unit.id]
    sections = sorted(placed_terrain(state), key=lambda piece: -distance(unit, piece))
    nearest_sections = {section.piece: section for section in sections}
    groups: dict[str, Sequence[Unit | Section]] = {
        "enemy": [other for other in others if other.side != unit.side],
        "terrain": list(nearest_sections.values()),
        "friend": [other for other in others if other.side == unit.side],
    }
    for group, pieces in groups.items():
        for goal in sorted(pieces, key=lambda piece: distance(unit, piece))[: MOST_GOALS[group]]:
            about = f"{capitalise(group)}, {range_text(distance(unit, goal))} away"
            request = PreviewUnitMove(unit.id, to=goal.id, skipped=at.skipped)
            yield Button(f"Toward {tagged_name(state, goal)}", request, "turn", about=about)


def _steered_routes(steering: Steering) -> dict[str, tuple[Step, ...] | str]:
    """Return each steering button's label, with its steps or else why it changes nothing."""
    now = steering.route
    no_march, still = now.no_march, "it is not going forward"
    no_further = "it has no move left, or a unit or terrain is in its way"
    found = {
        "Left": (steering.wheeled(-1), NO_TURN),
        "Right": (steering.wheeled(1), NO_TURN),
        "Less": (steering.stretched(-1), still),
        "More": (steering.stretched(1), no_further),
        "Walk" if now.marched else "March": (
            steering.paced(not now.marched),
            "its turns cost more than a walk" if now.marched else no_march or no_further,
        ),
        "Turn about": (steering.turned_about(), NO_TURN),
    }
    routes = {label: route.steps if route else why for label, (route, why) in found.items()}
    return routes | {"Hold": () if now.steps else still}
