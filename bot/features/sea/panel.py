"""A player's turn as one private message: the piece in hand, its plan, and what is left."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.features.land.map_panel.pages import field_panel, weapon_page
from bot.features.land.own_map_panel import land_panel
from bot.features.sea.move_page import helm_page
from bot.features.sea.ship_lines import ship_line
from bot.features.sea.shot_lines import (
    aimed,
    at_what,
    deck_shot_choice,
    deck_shot_lines,
    shot_choice,
)
from bot.ui.markup import bold, small
from bot.ui.narration import turn_title, why
from bot.ui.next_steps import owed_lines, turn_steps
from bot.ui.queries.panel import FieldPanel, Panel, TakePlan, UnitPanel
from bot.ui.reply import Button, Reply, Scene
from rules.ai.sea.advice import best_broadsides, has_work, worth_boarding
from rules.ai.sea.target_values import best_deck_shots, deck_shot_value
from rules.core.permissions import Actor
from rules.core.pieces import Battery
from rules.core.words import series
from rules.record import replace
from rules.sea.boarding import Board, CutLoose
from rules.sea.fleeing_and_drifting import Run
from rules.sea.gunnery.aiming import Shot
from rules.sea.gunnery.odds import worth
from rules.sea.movement import Passage
from rules.table.legal_orders import Choices, choices_of, order_for, own_units, plays_on_field

OTHERS = "Another target, or another ship…"
MOST_SHOTS = 12
MOST_DECK_SHOTS = 6


def panel(
    actor: Actor,
    piece: int | None,
    plan: Passage | Run | None = None,
    target: int | None = None,
) -> Reply:
    """For one who is awaited or has units. With no `plan`, the piece's is the admiral's."""
    if plays_on_field(actor):
        return weapon_page(actor.state) or field_panel(actor, FieldPanel())
    state, named = actor.state, actor.state.platforms.get(piece or 0)
    fleet = choices_of(actor, named.side if named else None)
    waiting = [each for each in fleet if has_work(each)]
    chosen = (each for each in waiting if each.piece.id == piece)
    hand = next(chosen, None) or next(iter(waiting), None)
    if hand is None and own_units(actor):
        return land_panel(actor, UnitPanel())
    if hand is None:
        page = Reply([bold("Your ships have done all they can." if fleet else turn_title(state))])
    elif hand.mover and state.mapped:
        page = helm_page(state, hand.mover, plan, OTHERS, target)
    else:
        page = _attack_page(hand, fleet)
    later = [each.piece.tag for each in waiting if each is not hand]
    buttons, work = page.buttons[:-1], page.buttons[-1] if page.buttons else None
    steps = turn_steps(state, (), work)
    extras = [each for each in buttons if not each.menu]
    choices = [
        *(each for each in buttons if each.menu),
        *_other_orders(fleet, waiting, hand),
        *([Button("Units ashore", UnitPanel(), "turn", menu=OTHERS)] if own_units(actor) else []),
    ]
    lines = [
        *page.lines,
        *owed_lines(state),
        *([small(f"Then: {series(later)}.")] if later else []),
    ]
    return replace(page, lines=lines, buttons=[*choices, *extras, *steps], private=True)


def _attack_page(hand: Choices, fleet: Sequence[Choices]) -> Reply:
    """Its last button is the admiral's choice."""
    state, piece = hand.state, hand.piece
    lines, shots = [bold(ship_line(piece))], best_broadsides(hand)
    for shot in shots:
        lines.append(f"• {aimed(state, shot)}")
    volleys = best_deck_shots(hand)
    lines += deck_shot_lines(state, volleys)
    if shots and not state.mapped:
        lines.append(small("That range is assumed: `/ship fire-broadside` takes any other."))
    if volleys and not state.mapped:
        lines.append(small("Small arms are at short range: `/unit shoot` takes any other."))
    ranked = sorted(hand.shots, key=lambda shot: (shot.aim != "hull", -worth(shot)))
    buttons = [shot_choice(state, each, order_for(each), OTHERS) for each in ranked[:MOST_SHOTS]]
    others = sorted(hand.deck_shots, key=partial(deck_shot_value, state), reverse=True)
    offered = [*volleys, *(each for each in others if each not in volleys)][:MOST_DECK_SHOTS]
    buttons += (deck_shot_choice(state, each, OTHERS) for each in offered)
    buttons.append(why("broadsides", "small-arms") if volleys else why("broadsides"))
    batteries = [each for each in fleet if isinstance(each.piece, Battery) and each.can_fire]
    if target := None if shots or volleys else worth_boarding(hand):
        lines.append(f"• It can board {target.label}, and has the stronger crew.")
        buttons.append(Button(f"Board {target.label}", Board(piece.id, target.id), "turn"))
    elif hand in batteries and len(batteries) > 1:
        lines = [bold("Your batteries")]
        lines += (
            f"• {each.piece.tag}: {aimed(state, best_broadsides(each)[0])}" for each in batteries
        )
        plan = TakePlan(tuple(each.piece.id for each in batteries))
        buttons.append(Button("Fire every battery", plan, "turn"))
    else:
        buttons.append(Button(_fire_label(shots, bool(volleys)), TakePlan((piece.id,)), "turn"))
    pictures = {"map.png": Scene(state, piece)} if state.mapped else {}
    return Reply(lines, buttons, pictures=pictures)


def _fire_label(shots: Sequence[Shot], small_arms: bool) -> str:
    if small_arms:
        return "Fire guns and small arms" if shots else "Fire small arms"
    return f"Fire at {at_what(shots[0])}" if len(shots) == 1 else "Fire every gun"


def _other_orders(
    fleet: Sequence[Choices], waiting: Sequence[Choices], hand: Choices | None
) -> Iterator[Button]:
    choice = partial(Button, scope="turn", menu=OTHERS)
    for each in waiting:
        if each is not hand:
            verb = "Move" if each.mover and each.state.mapped else "Aim"
            yield choice(f"{verb} {each.piece.label}", Panel(each.piece.id))
    for each in fleet:
        piece = each.piece
        for target in each.boardable:
            yield choice(
                f"Board {target.label}", Board(piece.id, target.id), about=f"From {piece.label}"
            )
        if each.boarded:
            yield choice(
                f"Cut loose from {each.boarded.label}", CutLoose(piece.id), about=piece.label
            )
        if each.mover and not each.state.mapped:
            yield choice(
                f"Run with {piece.label}",
                Run(piece.id),
                about="For the nearest edge, without firing",
            )
