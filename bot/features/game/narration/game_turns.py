"""Turns and corrections."""

from collections.abc import Iterator

from bot.features.game.narration.game import outcome_of, verdict_of
from bot.ui.markup import bold, small
from bot.ui.narration import MOST_NAMES, tell
from rules.core.orders import Corrected, PassedOver, Removed
from rules.core.players import Change
from rules.core.state import State
from rules.core.words import quoted, series
from rules.table.turns import (
    FightsUnfought,
    OrdersUngiven,
    PlayerDone,
    RolledOff,
    ShotsUnfired,
    TurnBegan,
    TurnForced,
)


def turn_title(state: State) -> str:
    return f"Game over: {outcome_of(state.result)}" if state.result else picture_title(state)


def picture_title(state: State) -> str:
    """Return a title that is short enough to stand beside the weather on a map."""
    if state.result:
        return f"Game over: {verdict_of(state.result.winner)}"
    return f"Round {state.round}, {state.active}'s turn" if state.turn else "Set-up"


@tell.register
def _turn_began(event: TurnBegan) -> Iterator[str]:
    yield bold(f"Round {event.round}, {event.side}'s turn")


@tell.register
def _corrected(event: Corrected) -> Iterator[str]:
    changes = "; ".join(map(_change, event.changes))
    subject = bold(event.subject)
    what = f"changed {subject}: {changes}" if changes else f"left {subject} as it was"
    yield f"{event.by} {what}."


def _change(change: Change) -> str:
    """Where a unit stands and its standing orders are news, and not a mistake put right."""
    match change.what, change.new:
        case "inside" | "beside", "none":
            return f"no longer {change.what} {change.old}"
        case "inside" | "beside", _:
            return f"now {change.what} {change.new}"
        case "if charged", _:
            return f"it will {change.new} if charged"
        case "pursuit", _:
            return "it will pursue" if change.new == "none" else "it will not pursue"
    return f"{change.what} from {change.old} to {change.new}"


@tell.register
def _removed(event: Removed) -> Iterator[str]:
    yield f"{event.by} took {bold(event.subject)} off the table."


@tell.register
def _passed_over(event: PassedOver) -> Iterator[str]:
    yield small(f"Passed over, as headings: {series(map(quoted, event.lines), most=5)}.")


@tell.register
def _rolled_off(event: RolledOff) -> Iterator[str]:
    rolls = ", then ".join(f"Red {red}, Blue {blue}" for red, blue in event.faces)
    yield f"{event.first} wins the roll for the first turn ({rolls})."


@tell.register
def _forced(event: TurnForced) -> Iterator[str]:
    yield f"{bold(f'{event.by} moved the game on')} without waiting."


@tell.register
def _done(event: PlayerDone) -> Iterator[str]:
    yield f"{event.player} is done. The turn waits on {series(event.waiting)}."


@tell.register
def _unfired(event: ShotsUnfired) -> Iterator[str]:
    yield f"Your turn is not over: {series(event.ships)} can still fire. End it again to pass."


def undone_lines(left: OrdersUngiven) -> Iterator[str]:
    kinds = {"Can still charge": left.charge, "Not moved": left.move, "Can still shoot": left.shoot}
    for kind, names in kinds.items():
        if names:
            yield f"• {kind}: {series(names, most=MOST_NAMES)}."


@tell.register
def _ungiven(event: OrdersUngiven) -> Iterator[str]:
    yield "Your turn is not over. End it again to leave this undone:"
    yield from undone_lines(event)


@tell.register
def _unfought(event: FightsUnfought) -> Iterator[str]:
    fights = series((f"{unit} against {enemy}" for unit, enemy in event.fights), most=5)
    yield f"Your turn is not over: still to fight, {fights}. End it again, and I roll that."
