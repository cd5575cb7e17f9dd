"""A unit's planned move, with the buttons that steer it, and the plan for the whole army."""

from collections.abc import Iterator, Sequence

from bot.features.land.map_panel.charges_and_shots import charge_terms, shot_terms, shots_by_worth
from bot.features.land.map_panel.phases import able, other_units, skip_phase, waiting
from bot.features.land.page_parts import page, press
from bot.features.land.unit_lines import tagged, unit_heading
from bot.ui.markup import bold, small
from bot.ui.narration import MOST_NAMES, place
from bot.ui.queries.panel import FieldPanel, GiveOrders, PreviewUnitMove, TypeMove
from bot.ui.reply import Button, Reply, Scene
from rules.ai.land.general import best_move, order_of
from rules.ai.land.pathfinding import Steering
from rules.ai.sea.advice import Outlook, outlook
from rules.board.shapes import distance, placed_terrain
from rules.board.unit_positions import placed_units, tags
from rules.core.dice import Dice, sealed
from rules.core.permissions import Actor
from rules.core.pieces import Section
from rules.core.refusal import insist
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capital, inches, series
from rules.engine import apply
from rules.land.movement import MoveUnit, Route, plot_route, why_no_march, write_steps
from rules.land.unit_choices import UnitChoices
from rules.record import replace

MOST_PROSPECTS = 4
MOST_GOALS = {"enemy": 11, "terrain": 9, "friend": 5}  # together, one menu
PACES = {"marched": "March", "moved": "Move", None: "Stay"}


def moves_page(actor: Actor, army: Sequence[UnitChoices], at: FieldPanel) -> Reply:
    """The picture has everyone where the plan would leave them."""
    state = then = actor.state
    left = [each.unit.id for each in waiting(army, at)]
    for unit in left:
        if order := order_of(UnitChoices(then, then.units[unit]), "moves"):
            then = apply(then, order, Dice(sealed("", "")), actor.player)[0]
    lines = [bold("Moves: the plan")]
    for pace, verb in PACES.items():
        units = (then.units[each] for each in left if then.units[each].this_turn.pace == pace)
        if names := series((tagged(state, each) for each in units), most=MOST_NAMES * 2):
            lines.append(f"• {bold(f'{verb}:')} {names}.")
    buttons = [*other_units(state, army, at), press("One by one", PreviewUnitMove(left[0]))]
    buttons.append(skip_phase("moves"))
    if movers := tuple(each for each in left if then.units[each].this_turn.pace):
        lines.append(small("The picture shows where they would end. Nobody has moved yet."))
        buttons.append(press("Move everyone as planned", GiveOrders("moves", movers)))
    return replace(page(lines, buttons[:-1], buttons[-1]), pictures={"move.png": Scene(then)})


def mover_page(
    state: State, unit: Unit, route: Route | None = None, special: str | None = None, start: int = 0
) -> Reply:
    """For a unit that may move. With no `route`, it is the general's."""
    hand = UnitChoices(state, state.units[unit.id])
    route = route or best_move(hand) or insist(plot_route(state, unit, ()))
    ahead, at = outlook(state, route), FieldPanel("moves", unit=unit.id, start=start)
    lines = [
        unit_heading(state, hand.unit),
        *_route_lines(state, route, special),
        *_prospect_lines(ahead),
        *_cost_lines(state, unit, route),
    ]
    army = able(state, "moves") if state.turn and unit.side == state.active else []
    buttons = [
        *_goals(state, unit),
        *(other_units(state, army, at) if army else ()),
        *_steering(Steering(state, unit, route), special),
        replace(press("Skip", MoveUnit(unit.id, "hold")), starts_row=True),
    ]
    if any(each.unit.id != unit.id for each in waiting(army, at)):
        buttons.append(press("All the moves", FieldPanel("moves")))
    confirm = MoveUnit(unit.id, write_steps(route.steps), special)
    buttons.append(Button("Confirm", confirm, "turn", primary=True))
    picture = Scene(ahead.now.state, route.end, unit, route.path)
    return Reply(lines, buttons, private=True, pictures={"move.png": picture})


def _route_lines(state: State, route: Route, special: str | None) -> Iterator[str]:
    ends = f" It ends {where}." if route.steps and (where := place(state, route.end)) else ""
    yield f"{bold('Plan:')} {write_steps(route.steps)}{', at a march' * route.marched}.{ends}"
    if special:
        yield f"• By a special rule, shown to all: {special}."


def _prospect_lines(ahead: Outlook) -> Iterator[str]:
    state, shooter = ahead.now.state, ahead.now if ahead.now.shots else ahead.next_turn
    shots = [(s.target, shot_terms(shooter, s)) for s in shots_by_worth(shooter)]
    prospects: dict[str, Sequence[tuple[Unit | Section, str]]] = {
        "It can then shoot" if ahead.now.shots else "Next turn it could shoot": shots,
        "Next turn it could charge": [(c.target, charge_terms(c)) for c in ahead.next_turn.charges],
        bold("It could be charged by"): [(c.unit, charge_terms(c)) for c in ahead.threats],
    }
    known = tags(state)
    for title, found in prospects.items():
        if found:  # only the first in full, so that the page fits a phone
            (first, terms), *others = found
            rest = (known.get(piece.id, piece.label) for piece, _ in others)
            names = (f"{tagged(state, first)} ({terms})", *rest)
            yield f"• {title} {series(names, 'or', MOST_PROSPECTS)}."
    if ahead.now.weapon and not shots:
        yield "• It has no shot from there."
    if not ahead.threats:
        yield "• No enemy could charge it there."


def _cost_lines(state: State, unit: Unit, route: Route) -> Iterator[str]:
    notes = [f"Uses {inches(route.cost)} of {inches(route.allowance)}"]
    notes += [f"Slowed by {series(route.slowed_by)}"] if route.slowed_by else []
    notes += ["It cannot shoot after a march"] if route.marched and unit.weapon else []
    notes += [capital(why)] if (why := why_no_march(state, unit)) else []
    yield small(f"{'. '.join(notes)}.")


def _goals(state: State, unit: Unit) -> Iterator[Button]:
    others = [each for each in placed_units(state) if each.id != unit.id]
    sections = sorted(placed_terrain(state), key=lambda each: -distance(unit, each))
    groups: dict[str, Sequence[Unit | Section]] = {
        "enemy": [each for each in others if each.side != unit.side],
        "terrain": list({each.piece: each for each in sections}.values()),  # the nearest of each
        "friend": [each for each in others if each.side == unit.side],
    }
    for group, pieces in groups.items():
        for goal in sorted(pieces, key=lambda each: distance(unit, each))[: MOST_GOALS[group]]:
            about = f"{capital(group)}, {inches(round(distance(unit, goal)))} away"
            request = PreviewUnitMove(unit.id, to=goal.id)
            yield Button(
                f"Toward {tagged(state, goal)}", request, "turn", menu="Go toward…", about=about
            )


def _steering(steering: Steering, special: str | None) -> Iterator[Button]:
    """One that can do nothing is disabled, so that the others keep their places."""
    unit, now = steering.unit, steering.route
    changes = {
        "Left": steering.wheeled(-1),
        "Right": steering.wheeled(1),
        "Less": steering.stretched(-1),
        "More": steering.stretched(1),
        "Walk" if now.marched else "March": steering.paced(not now.marched),
        "Turn about": steering.turned_about(),
    }
    for label, route in changes.items():
        preview = PreviewUnitMove(unit.id, write_steps((route or now).steps))
        starts = label in ("Walk", "March")
        yield Button(label, preview, "turn", disabled=not route, starts_row=starts)
    yield Button("Hold", PreviewUnitMove(unit.id, "hold"), "turn", disabled=not now.steps)
    yield press("Type", TypeMove(unit.id, write_steps(now.steps) if now.steps else "", special))
