"""The private panel for a turn at sea: the selected ship, its plan, and the other orders left."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.features.sea.move_page import ship_move_page
from bot.features.sea.ship_lines import ship_line
from bot.features.sea.shot_lines import (
    deck_shot_choice,
    deck_shot_lines,
    planned_shot_line,
    shot_choice,
    target_text,
)
from bot.ui.markup import bold, small
from bot.ui.narration import turn_title, why_button
from bot.ui.next_steps import due_roll_lines, turn_steps
from bot.ui.queries.land import UnitPanel
from bot.ui.queries.panel import Panel, TakePlan
from bot.ui.reply import Button, Reply, Scene
from rules.ai.sea.advice import best_broadsides, has_useful_order, ship_worth_boarding
from rules.ai.sea.target_values import best_deck_shots, deck_shot_value
from rules.core.permissions import Actor
from rules.core.pieces import Battery
from rules.core.words import join_words
from rules.record import replace
from rules.sea.boarding import Board, CutLoose
from rules.sea.fleeing_and_drifting import RunForEdge
from rules.sea.gunnery.aiming import Shot
from rules.sea.gunnery.odds import expected_broadside_wounds
from rules.sea.movement import PlottedMove
from rules.table.legal_orders import ShipChoices, broadside_order, fleet_choices, own_units

OTHER_ORDERS_MENU = "Another target, or another ship…"
MOST_SHOTS = 12
MOST_DECK_SHOTS = 6


def ships_for_panel(actor: Actor, piece: int | None) -> Sequence[ShipChoices]:
    """Return the legal orders for each ship that a player commands, on this piece's side if any."""
    named = actor.state.platforms.get(piece or 0)
    return fleet_choices(actor, named.side if named else None)


def sea_panel(
    actor: Actor,
    fleet: Sequence[ShipChoices],
    piece: int | None,
    plan: PlottedMove | RunForEdge | None = None,
    target: int | None = None,
) -> Reply:
    """Return the panel with this piece selected, or else the first that has something to do.

    With no `plan`, it shows the computer's suggestion.
    """
    state = actor.state
    waiting = [choices for choices in fleet if has_useful_order(choices)]
    chosen = (choices for choices in waiting if choices.piece.id == piece)
    selected = next(chosen, None) or next(iter(waiting), None)
    if selected is None:
        page = Reply([bold("Your ships have done all they can." if fleet else turn_title(state))])
    elif selected.mover and state.mapped:
        page = ship_move_page(state, selected.mover, plan, OTHER_ORDERS_MENU, target)
    else:
        page = _attack_page(selected, fleet)
    later = [choices.piece.tag for choices in waiting if choices is not selected]
    buttons, work = page.buttons[:-1], page.buttons[-1] if page.buttons else None
    steps = turn_steps(state, (), work)
    extras = [button for button in buttons if not button.menu]
    menu_choices = [
        *(button for button in buttons if button.menu),
        *_other_order_choices(fleet, waiting, selected),
        *(
            [Button("Units ashore", UnitPanel(), "turn", menu=OTHER_ORDERS_MENU)]
            if own_units(actor)
            else []
        ),
    ]
    lines = [
        *page.lines,
        *due_roll_lines(state),
        *([small(f"Then: {join_words(later)}.")] if later else []),
    ]
    return replace(page, lines=lines, buttons=[*menu_choices, *extras, *steps], private=True)


def _attack_page(selected: ShipChoices, fleet: Sequence[ShipChoices]) -> Reply:
    """Return the page of a piece's shots. Its last button is the computer's suggestion."""
    state, piece = selected.state, selected.piece
    lines, shots = [bold(ship_line(piece))], best_broadsides(selected)
    for shot in shots:
        lines.append(f"• {planned_shot_line(state, shot)}")
    volleys = best_deck_shots(selected)
    lines += deck_shot_lines(state, volleys)
    if shots and not state.mapped:
        lines.append(small("That range is assumed: `/ship fire-broadside` takes any other."))
    if volleys and not state.mapped:
        lines.append(small("Small arms are at short range: `/unit shoot` takes any other."))
    ranked = sorted(
        selected.shots, key=lambda shot: (shot.aim != "hull", -expected_broadside_wounds(shot))
    )
    buttons = [
        shot_choice(state, shot, broadside_order(shot), OTHER_ORDERS_MENU)
        for shot in ranked[:MOST_SHOTS]
    ]
    others = sorted(selected.deck_shots, key=partial(deck_shot_value, state), reverse=True)
    offered = [*volleys, *(shot for shot in others if shot not in volleys)][:MOST_DECK_SHOTS]
    buttons += (deck_shot_choice(state, shot, OTHER_ORDERS_MENU) for shot in offered)
    buttons.append(why_button("broadsides", "small-arms") if volleys else why_button("broadsides"))
    batteries = [
        choices for choices in fleet if isinstance(choices.piece, Battery) and choices.can_fire
    ]
    if target := None if shots or volleys else ship_worth_boarding(selected):
        lines.append(f"• It can board {target.label}, and has the stronger crew.")
        buttons.append(Button(f"Board {target.label}", Board(piece.id, target.id), "turn"))
    elif selected in batteries and len(batteries) > 1:
        lines = [bold("Your batteries")]
        lines += (
            f"• {choices.piece.tag}: {planned_shot_line(state, best_broadsides(choices)[0])}"
            for choices in batteries
        )
        plan = TakePlan(tuple(choices.piece.id for choices in batteries))
        buttons.append(Button("Fire every battery", plan, "turn"))
    else:
        buttons.append(Button(_fire_label(shots, bool(volleys)), TakePlan((piece.id,)), "turn"))
    pictures = {"map.png": Scene(state, piece)} if state.mapped else {}
    return Reply(lines, buttons, pictures=pictures)


def _fire_label(shots: Sequence[Shot], small_arms: bool) -> str:
    if small_arms:
        return "Fire guns and small arms" if shots else "Fire small arms"
    return f"Fire at {target_text(shots[0])}" if len(shots) == 1 else "Fire every gun"


def _other_order_choices(
    fleet: Sequence[ShipChoices], waiting: Sequence[ShipChoices], selected: ShipChoices | None
) -> Iterator[Button]:
    """Yield menu choices to select another ship, board, cut loose or run."""
    choice = partial(Button, scope="turn", menu=OTHER_ORDERS_MENU)
    for choices in waiting:
        if choices is not selected:
            verb = "Move" if choices.mover and choices.state.mapped else "Aim"
            yield choice(f"{verb} {choices.piece.label}", Panel(choices.piece.id))
    for choices in fleet:
        piece = choices.piece
        for target in choices.boardable:
            yield choice(
                f"Board {target.label}", Board(piece.id, target.id), about=f"From {piece.label}"
            )
        if choices.boarded:
            yield choice(
                f"Cut loose from {choices.boarded.label}", CutLoose(piece.id), about=piece.label
            )
        if choices.mover and not choices.state.mapped:
            yield choice(
                f"Run with {piece.label}",
                RunForEdge(piece.id),
                about="For the nearest edge, without firing",
            )
