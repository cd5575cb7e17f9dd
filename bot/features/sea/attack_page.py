"""The sea panel's page for a ship that has moved, or a battery: its shots and its boarding."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.features.panel_page import Page, page_button, plan_button
from bot.features.sea.attack_plan import AttackPlan, fit_shots, plan_attack
from bot.features.sea.ship_lines import ship_line
from bot.features.sea.shot_lines import deck_odds_text, rough_odds_text, shot_label, target_text
from bot.ui.markup import bold, small
from bot.ui.narration import why_button
from bot.ui.queries.panel import Panel
from bot.ui.reply import Button, Scene
from rules.ai.sea.advice import planned_broadsides
from rules.ai.sea.target_values import deck_shot_value
from rules.core.pieces import Battery
from rules.core.state import State
from rules.core.words import capitalise
from rules.record import replace
from rules.sea.gunnery.odds import expected_broadside_wounds
from rules.sea.ships import find_ship
from rules.table.legal_orders import ShipChoices, broadside_order

MOST_SHOTS = 12
MOST_DECK_SHOTS = 6


def attack_page(selected: ShipChoices, waiting: Sequence[ShipChoices], at: Panel) -> Page:
    """Return the page of a piece's attacks. A battery's has the other waiting batteries' too."""
    state, piece, then = selected.state, selected.piece, replace(at, view="", start=0)
    notes = []
    if batteries := batteries_firing_together(selected, waiting):
        notes.append(small(f"The menu has {piece.tag}'s shots, to fire it alone."))
        shots = [shot for battery in batteries for shot in planned_broadsides(battery, at.target)]
        plan = fit_shots(state, [bold("Your batteries")], shots, ())
        label = "Fire every battery" if len(plan.shots) == len(shots) else "Fire these batteries"
    else:
        plan = plan_attack(selected, [bold(ship_line(piece))], at.target, at.to_board)
        label = _label(state, plan)
    topics = ["boarding"] if plan.board else ["broadsides", *["small-arms"] * bool(plan.deck_shots)]
    return Page(
        at,
        plan.lines,
        plan_button(label, plan.orders, then) if plan.orders else page_button("Go on", then),
        [*_assumed_range_notes(state, plan), *plan.notes, *notes],
        choices=list(_shot_choices(selected, then)),
        beside_primary=[why_button(*topics)],
        scene=Scene(state, piece) if state.mapped else None,
    )


def batteries_firing_together(
    selected: ShipChoices, waiting: Sequence[ShipChoices]
) -> list[ShipChoices]:
    """Return the batteries that share the selected piece's page, or none if it has its own."""
    batteries = [each for each in waiting if isinstance(each.piece, Battery) and each.can_fire]
    return batteries if selected in batteries and batteries[1:] else []


def _label(state: State, plan: AttackPlan) -> str:
    if plan.board:
        return f"Board {find_ship(state, plan.board.target).label}"
    if plan.deck_shots:
        return "Fire guns and small arms" if plan.shots else "Fire small arms"
    return f"Fire at {target_text(plan.shots[0])}" if len(plan.shots) == 1 else "Fire these guns"


def _assumed_range_notes(state: State, plan: AttackPlan) -> Iterator[str]:
    if plan.shots and not state.mapped:
        yield small("`/ship fire-broadside` takes any other range.")
    if plan.deck_shots and not state.mapped:
        yield small("Small arms are at short range: `/unit shoot` takes any other.")


def _shot_choices(selected: ShipChoices, then: Panel) -> Iterator[Button]:
    """Yield a menu choice for each single shot, best first, with its odds under it."""
    state = selected.state
    ranked = sorted(
        selected.shots, key=lambda shot: (shot.aim != "hull", -expected_broadside_wounds(shot))
    )
    for shot in ranked[:MOST_SHOTS]:
        about = capitalise(rough_odds_text(state, shot))
        yield plan_button(shot_label(shot), [broadside_order(shot)], then, about)
    deck_shots = sorted(selected.deck_shots, key=partial(deck_shot_value, state), reverse=True)
    # Each squad's best shot comes before any squad's second best.
    firsts = {one.unit.id: one for one in reversed(deck_shots)}.values()
    for one in sorted(deck_shots, key=lambda one: one not in firsts)[:MOST_DECK_SHOTS]:
        label = f"Shoot: {one.unit.name} at {one.target.name}"
        yield plan_button(label, [one.order], then, deck_odds_text(state, one))
