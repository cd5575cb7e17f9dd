"""The attacks that a sea page offers: their orders, and the lines that list exactly those."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.features.panel_page import has_room
from bot.features.sea.shot_lines import (
    deck_shot_line,
    no_shot_lines,
    planned_shot_line,
    small_arms_line,
    weather_test_lines,
)
from bot.ui.markup import bold, small
from rules.ai.sea.advice import planned_broadsides, ship_worth_boarding
from rules.ai.sea.target_values import BOARD_AT, best_deck_shots, boarding_odds
from rules.core.orders import Order
from rules.core.pieces import Ship
from rules.core.state import State
from rules.core.words import count
from rules.record import replace
from rules.sea.boarding import Board, default_boarders, why_not_board
from rules.sea.gunnery.aiming import Shot
from rules.table.legal_orders import DeckShot, ShipChoices, broadside_order


class AttackPlan(NamedTuple):
    """Some broadsides and small arms, or else a boarding, with the page's text for them."""

    lines: list[str]  # all of the page's lines
    notes: list[str]
    shots: Sequence[Shot] = ()
    deck_shots: Sequence[DeckShot] = ()
    board: Board | None = None

    @property
    def orders(self) -> list[Order]:
        deck_shots = (deck_shot.order for deck_shot in self.deck_shots)
        return [*_broadside_orders(self.shots), *deck_shots, *filter(None, [self.board])]


def _broadside_orders(shots: Sequence[Shot]) -> Iterator[Order]:
    """Yield each shot's order. A facing's later shots name how many guns, so no more can fire."""
    seen = set()
    for shot in shots:
        order, facing = broadside_order(shot), (shot.ship.id, shot.facing)
        yield replace(order, guns=len(shot.guns)) if facing in seen else order
        seen.add(facing)


def plan_attack(
    choices: ShipChoices, heading: Sequence[str], target: int | None, to_board: bool
) -> AttackPlan:
    """Return what a ship should do from where it is, listed under a page's first lines.

    It boards if the player wishes to, or if it has no shot and boarding pays.
    """
    state, piece, lines = choices.state, choices.piece, list(heading)
    shots, deck_shots = planned_broadsides(choices, target), best_deck_shots(choices, target)
    wished = state.ships.get(target or 0) if to_board else None
    prize = wished or (None if shots or deck_shots else ship_worth_boarding(choices))
    if prize in choices.boardable and prize and isinstance(piece, Ship):
        lost = "Its guns cannot fire once it has grappled. The menu can fire them first."
        lines.append(_boarding_line(state, piece, prize))
        return AttackPlan(lines, [small(lost)] if shots else [], board=Board(piece.id, prize.id))
    if wished and isinstance(piece, Ship):
        lines.append(str(why_not_board(state, piece, wished) or "It has no squad to board with."))
    reasons = list(no_shot_lines(state, piece, shots, target))
    if not shots or (target and all(shot.target.id != target for shot in shots)):
        lines, reasons = [*lines, *reasons[:1]], reasons[1:]
    plan = fit_shots(state, lines, shots, deck_shots)
    boardable = choices.boardable if state.mapped else []
    chances = (f"• It could then board {enemy.label}." for enemy in boardable)
    return plan._replace(notes=[*plan.notes, *chances, *map(small, reasons)])


def fit_shots(
    state: State, heading: Sequence[str], shots: Sequence[Shot], deck_shots: Sequence[DeckShot]
) -> AttackPlan:
    """List shots as fully as there is room for. Any that do not fit wait for the next page."""
    for brief in (False, True):
        lines = [*heading, *(planned_shot_line(state, shot, brief) for shot in shots)]
        if brief and deck_shots[1:]:
            lines.append(small_arms_line(state, deck_shots))
        else:
            lines += (deck_shot_line(state, deck_shot) for deck_shot in deck_shots)
        lines += weather_test_lines(shots)
        if has_room(lines):
            break
    if has_room(lines) or len(shots) + len(deck_shots) <= 1:
        return AttackPlan(lines, [], shots, deck_shots)
    fewer = (shots, deck_shots[:-1]) if deck_shots else (shots[:-1], ())
    return fit_shots(state, heading, *fewer)._replace(notes=[small("More shots follow.")])


def _boarding_line(state: State, ship: Ship, prize: Ship) -> str:
    odds = boarding_odds(state, ship, prize)
    crews = "Yours is the stronger crew" if odds >= BOARD_AT else "The crews are about even"
    crews = "Theirs is the stronger crew" if odds <= 1 / BOARD_AT else crews
    hands = count(sum(unit.models for unit in default_boarders(state, ship)), "hand")
    return f"• Board {bold(prize.label)} with {hands}. {crews}."
