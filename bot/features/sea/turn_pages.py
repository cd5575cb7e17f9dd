"""The panel's pages for ships and batteries: which one is shown, and the menu that they share."""

from collections.abc import Iterator, Sequence

from bot.features.panel_page import END_EARLY, Page, page_button, plan_button
from bot.features.sea.attack_page import attack_page, batteries_firing_together
from bot.features.sea.move_page import STEERING, move_page
from bot.ui.markup import small
from bot.ui.queries.panel import Panel
from bot.ui.reply import Button
from rules.ai.sea.advice import has_useful_order
from rules.core.permissions import Actor
from rules.core.state import State
from rules.core.words import join_words
from rules.record import replace
from rules.sea.boarding import Board, CutLoose
from rules.sea.fleeing_and_drifting import RunForEdge
from rules.table.legal_orders import ShipChoices, TurnStep, fleet_choices, own_units

# "attack" shows a ship even if nothing is suggested for it.
SEA_VIEWS = ("", "run", "attack", *STEERING)
MOST_NAMES = 4


def sea_page(actor: Actor, step: TurnStep, at: Panel) -> Page | None:
    """Return the page for the selected ship or the next with work to do, if any."""
    state = actor.state
    unit = state.units.get(at.piece or 0)
    if at.view not in SEA_VIEWS or at.phase or (unit and not unit.aboard):
        return None
    named = state.platforms.get(at.piece or 0)
    fleet = fleet_choices(actor, named.side) if named and named.side != state.active else step.fleet
    waiting = [c for c in fleet if c.piece.id not in at.skipped and has_useful_order(c)]
    selected = next((c for c in fleet if c.piece is named and _stays_selected(c, at)), None)
    if selected:
        at = at if _is_in_play(state, at.target) else replace(at, target=None, to_board=False)
    elif waiting:
        selected, at = waiting[0], Panel(waiting[0].piece.id, skipped=at.skipped)
    else:
        return None
    if selected.mover and state.mapped:
        page = move_page(state, selected.mover, at)
    else:
        page = attack_page(selected, waiting, replace(at, route=None))
    on_page = batteries_firing_together(selected, waiting) or [selected]
    later = [choices.piece.tag for choices in waiting if choices not in on_page]
    then = [small(f"Then: {join_words(later, most=MOST_NAMES)}.")] if later else []
    skip = Panel(skipped=(*at.skipped, selected.piece.id))
    return replace(
        page,
        notes=[*page.notes, *then],
        menu="Another target, ship or order…",
        choices=[*page.choices, *fleet_menu(fleet, replace(page.at, view=""), selected)],
        fixed_choices=[
            page_button(f"Skip {selected.piece.label}", skip, "Give it no more orders for now"),
            *([page_button("Units ashore", Panel(view="army"))] if own_units(actor) else []),
            page_button("End the turn…", END_EARLY, "Shows what is left undone first"),
        ],
    )


def _stays_selected(choices: ShipChoices, at: Panel) -> bool:
    """Return whether the ship that the player picked still has a page to show."""
    wish = at.to_board and any(enemy.id == at.target for enemy in choices.boardable)
    return at.view == "attack" or wish or has_useful_order(choices)


def _is_in_play(state: State, target: int | None) -> bool:
    ship, section = state.platforms.get(target or 0), state.sections.get(target or 0)
    return bool((ship and not ship.fate) or (section and section.fire == "unburnt"))


def fleet_menu(
    fleet: Sequence[ShipChoices], then: Panel, selected: ShipChoices | None = None
) -> Iterator[Button]:
    """Yield menu choices to board, cut loose, run on the players' own map, or pick another ship."""
    for choices in fleet:
        piece, mapped = choices.piece, choices.state.mapped
        # Off the map every enemy may be in reach, so only the selected ship's are listed.
        for target in choices.boardable if mapped or choices is selected else ():
            board = Board(piece.id, target.id)
            yield plan_button(f"Board {target.label}", [board], then, f"From {piece.label}")
        if choices.boarded:
            label = f"Cut loose from {choices.boarded.label}"
            yield plan_button(label, [CutLoose(piece.id)], then, piece.label)
        if choices.mover and not mapped:
            about = "For the nearest edge, without firing"
            yield plan_button(f"Run with {piece.label}", [RunForEdge(piece.id)], then, about)
    for choices in (choices for choices in fleet if choices is not selected):
        piece, mapped = choices.piece, choices.state.mapped
        at = Panel(piece.id, skipped=tuple(other for other in then.skipped if other != piece.id))
        if has_useful_order(choices):
            yield page_button(f"{'Move' if choices.mover and mapped else 'Aim'} {piece.label}", at)
        elif choices.boardable and not mapped:
            yield page_button(f"Board from {piece.label}", replace(at, view="attack"))
