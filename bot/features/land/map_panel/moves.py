"""The map panel's pages for moving: one unit's move, and the plan for the whole army."""

from collections.abc import Iterator, Sequence

from bot.features.land.map_panel.charges_and_shots import charge_text, shot_text, shots_by_worth
from bot.features.land.map_panel.phases import (
    skip_phase_button,
    unit_and_phase_menu,
    units_able_to_act,
    units_left,
)
from bot.features.land.page_parts import panel_page, turn_button
from bot.features.land.unit_lines import tagged_name, unit_heading
from bot.ui.markup import bold, small
from bot.ui.narration import MOST_NAMES, unit_place
from bot.ui.queries.land import FieldPanel, GiveOrders, PreviewUnitMove, TypeMove
from bot.ui.reply import Button, Reply, Scene
from rules.ai.land.move_outlook import Outlook, outlook_after_move
from rules.ai.land.pathfinding import Steering
from rules.ai.land.unit_orders import best_move, suggested_order
from rules.board.shapes import distance, placed_terrain
from rules.board.unit_positions import land_unit_tags, placed_units
from rules.core.dice import Dice, sealed
from rules.core.permissions import Actor
from rules.core.pieces import Section
from rules.core.refusal import raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capitalise, inches, join_words
from rules.engine import apply
from rules.land.movement import MoveUnit, Route, plot_route, why_no_march, write_steps
from rules.land.unit_choices import UnitChoices
from rules.record import replace

MOST_PROSPECTS = 4
MOST_GOALS = {"enemy": 11, "terrain": 9, "friend": 5}  # together, one menu
PACES = {"marched": "March", "moved": "Move", None: "Stay"}


def army_moves_page(actor: Actor, army: Sequence[UnitChoices], at: FieldPanel) -> Reply:
    """Return the suggested moves for the whole army, with a picture of where they would end."""
    state = planned = actor.state
    left = [choices.unit.id for choices in units_left(army, at)]
    for unit in left:
        if order := suggested_order(UnitChoices(planned, planned.units[unit]), "moves"):
            planned = apply(planned, order, Dice(sealed("", "")), actor.player)[0]
    lines = [bold("Moves: the plan")]
    for pace, verb in PACES.items():
        units = (
            planned.units[unit_id]
            for unit_id in left
            if planned.units[unit_id].this_turn.pace == pace
        )
        if names := join_words((tagged_name(state, unit) for unit in units), most=MOST_NAMES * 2):
            lines.append(f"• {bold(f'{verb}:')} {names}.")
    buttons = [
        *unit_and_phase_menu(state, army, at),
        turn_button("One by one", PreviewUnitMove(left[0])),
    ]
    buttons.append(skip_phase_button("moves"))
    if movers := tuple(unit_id for unit_id in left if planned.units[unit_id].this_turn.pace):
        lines.append(small("The picture shows where they would end. Nobody has moved yet."))
        buttons.append(turn_button("Move everyone as planned", GiveOrders("moves", movers)))
    return replace(
        panel_page(lines, buttons[:-1], buttons[-1]), pictures={"move.png": Scene(planned)}
    )


def unit_move_page(
    state: State, unit: Unit, route: Route | None = None, special: str | None = None, start: int = 0
) -> Reply:
    """Return the preview of one unit's move.

    With no `route`, it shows the computer's suggestion.
    """
    choices = UnitChoices(state, state.units[unit.id])
    route = route or best_move(choices) or raise_if_refused(plot_route(state, unit, ()))
    ahead, at = outlook_after_move(state, route), FieldPanel("moves", unit=unit.id, start=start)
    lines = [
        unit_heading(state, choices.unit),
        *_route_lines(state, route, special),
        *_prospect_lines(ahead),
        *_cost_lines(state, unit, route),
    ]
    army = units_able_to_act(state, "moves") if state.turn and unit.side == state.active else []
    buttons = [
        *_destination_choices(state, unit),
        *(unit_and_phase_menu(state, army, at) if army else ()),
        *_steering_buttons(Steering(state, unit, route), special),
        replace(turn_button("Skip", MoveUnit(unit.id, "hold")), starts_row=True),
    ]
    if any(choices.unit.id != unit.id for choices in units_left(army, at)):
        buttons.append(turn_button("All the moves", FieldPanel("moves")))
    confirm = MoveUnit(unit.id, write_steps(route.steps), special)
    buttons.append(Button("Confirm", confirm, "turn", primary=True))
    picture = Scene(ahead.now.state, route.end, unit, route.path)
    return Reply(lines, buttons, private=True, pictures={"move.png": picture})


def _route_lines(state: State, route: Route, special: str | None) -> Iterator[str]:
    ends = f" It ends {where}." if route.steps and (where := unit_place(state, route.end)) else ""
    yield f"{bold('Plan:')} {write_steps(route.steps)}{', at a march' * route.marched}.{ends}"
    if special:
        yield f"• By a special rule, shown to all: {special}."


def _prospect_lines(ahead: Outlook) -> Iterator[str]:
    """Yield what the unit could shoot or charge after its move, and what could charge it."""
    state, shooter = ahead.now.state, ahead.now if ahead.now.shots else ahead.next_turn
    shots = [(s.target, shot_text(shooter, s)) for s in shots_by_worth(shooter)]
    prospects: dict[str, Sequence[tuple[Unit | Section, str]]] = {
        "It can then shoot" if ahead.now.shots else "Next turn it could shoot": shots,
        "Next turn it could charge": [(c.target, charge_text(c)) for c in ahead.next_turn.charges],
        bold("It could be charged by"): [(c.unit, charge_text(c)) for c in ahead.threats],
    }
    known = land_unit_tags(state)
    for title, found in prospects.items():
        if found:  # only the first in full, so that the page fits a phone
            (first, terms), *others = found
            rest = (known.get(piece.id, piece.label) for piece, _ in others)
            names = (f"{tagged_name(state, first)} ({terms})", *rest)
            yield f"• {title} {join_words(names, 'or', MOST_PROSPECTS)}."
    if ahead.now.weapon and not shots:
        yield "• It has no shot from there."
    if not ahead.threats:
        yield "• No enemy could charge it there."


def _cost_lines(state: State, unit: Unit, route: Route) -> Iterator[str]:
    notes = [f"Uses {inches(route.cost)} of {inches(route.allowance)}"]
    notes += [f"Slowed by {join_words(route.slowed_by)}"] if route.slowed_by else []
    notes += ["It cannot shoot after a march"] if route.marched and unit.weapon else []
    notes += [capitalise(reason)] if (reason := why_no_march(state, unit)) else []
    yield small(f"{'. '.join(notes)}.")


def _destination_choices(state: State, unit: Unit) -> Iterator[Button]:
    """Yield a menu of the nearest enemies, terrain and friends to move toward."""
    others = [other for other in placed_units(state) if other.id != unit.id]
    sections = sorted(placed_terrain(state), key=lambda piece: -distance(unit, piece))
    groups: dict[str, Sequence[Unit | Section]] = {
        "enemy": [other for other in others if other.side != unit.side],
        "terrain": list(
            {section.piece: section for section in sections}.values()
        ),  # the nearest of each
        "friend": [other for other in others if other.side == unit.side],
    }
    for group, pieces in groups.items():
        for goal in sorted(pieces, key=lambda piece: distance(unit, piece))[: MOST_GOALS[group]]:
            about = f"{capitalise(group)}, {inches(round(distance(unit, goal)))} away"
            request = PreviewUnitMove(unit.id, to=goal.id)
            yield Button(
                f"Toward {tagged_name(state, goal)}",
                request,
                "turn",
                menu="Go toward…",
                about=about,
            )


def _steering_buttons(steering: Steering, special: str | None) -> Iterator[Button]:
    """Yield the buttons that adjust a move.

    One that can do nothing is disabled, so that the others keep their places.
    """
    unit, now = steering.unit, steering.route
    routes = {
        "Left": steering.wheeled(-1),
        "Right": steering.wheeled(1),
        "Less": steering.stretched(-1),
        "More": steering.stretched(1),
        "Walk" if now.marched else "March": steering.paced(not now.marched),
        "Turn about": steering.turned_about(),
    }
    for label, route in routes.items():
        preview = PreviewUnitMove(unit.id, write_steps((route or now).steps))
        starts = label in ("Walk", "March")
        yield Button(label, preview, "turn", disabled=not route, starts_row=starts)
    yield Button("Hold", PreviewUnitMove(unit.id, "hold"), "turn", disabled=not now.steps)
    yield turn_button(
        "Type", TypeMove(unit.id, write_steps(now.steps) if now.steps else "", special)
    )
