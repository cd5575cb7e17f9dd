"""How every event is told, and the way that dice are written."""

from collections.abc import Iterator
from fractions import Fraction
from functools import singledispatch
from typing import NamedTuple

from bot.ui.markup import bold
from bot.ui.queries.general import Explain
from bot.ui.reply import Button
from rules.combat.contact import engaged_with
from rules.core.characters import host_of
from rules.core.dice import Check, Rolls, Test
from rules.core.orders import Event
from rules.core.pieces import Side, enemy_of
from rules.core.state import Result, State
from rules.core.units import Unit
from rules.core.words import capital, count, inches, series
from rules.table.turns import OrdersUngiven

MOST_NAMES = 8  # in a list, before the rest are only counted
HEIGHTS = {"ground": "", "high-ground": "on high ground", "flying-high": "flying high"}


@singledispatch
def tell(event: Event) -> Iterator[str]:
    """The event's lines, outcome first."""
    raise NotImplementedError(type(event).__name__)


def verdict(who: str | None, outcome: str) -> str:
    return bold(f"{who}: {outcome}" if who else capital(outcome))


def unit_does(name: str, deed: str) -> str:
    """A name may be singular or plural, so it is never the subject of a verb that would show it."""
    return f"{name}: the unit {deed}"


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def percent(chance: float | Fraction) -> str:
    """Write a chance as a percentage, never rounded to a certainty that it is not."""
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return "under 1%" if chance < 0.01 else "over 99%"
    return f"{float(chance):.0%}"


def rolled(test: Test | Rolls | Check) -> str:
    if isinstance(test, Rolls):
        faces = " ".join(map(str, test.faces))
        return f"({faces}, needs {test.needs}+)" if faces else "(no roll could pass)"
    if isinstance(test, Check):
        faces = "+".join(map(str, test.faces))
        faces += "".join(f", dropping a {face}" for face in test.dropped)
        return f"({faces}, needs {test.limit} or less)" if faces else "(no roll could pass)"
    return f"({test.rolled}, needs {test.needs}+)" if test.rolled else "(no roll could pass)"


def at_range(what: str, distance: float, assumed: bool) -> str:
    note = ", assumed since no range was given" if assumed else ""
    return f"{capital(what)} at {inches(distance)}{note}"


def verdict_of(winner: Side | None) -> str:
    return f"{winner} wins" if winner else "a draw"


def outcome_of(result: Result) -> str:
    """Say who won, and also if it was by concession, which the score may not bear out."""
    verdict = verdict_of(result.winner)
    if result.how == "conceded" and result.winner:
        return f"{enemy_of(result.winner)} conceded, so {verdict}"
    return verdict


def condition(state: State, unit: Unit) -> str:
    if not unit.models:
        return "fled the battle" if unit.fled else "destroyed"
    host, enemies = host_of(state, unit), engaged_with(state, unit)
    lost = unit.models < unit.full_strength
    parts = (
        f"{unit.models} of {unit.full_strength} models" if lost else count(unit.models, "model"),
        unit.wounded and f"one at {unit.wounds_left} wounds",
        host is not unit and f"with {host.name}",
        host.fleeing and "fleeing",
        enemies and host is unit and f"fighting {series(each.name for each in enemies)}",
        is_jammed(state, unit) and "jammed",
        place(state, unit),
    )
    return ", ".join(str(part) for part in parts if part)


def is_jammed(state: State, unit: Unit) -> bool:
    return unit.jammed_through is not None and state.turn <= unit.jammed_through


def place(state: State, unit: Unit) -> str:
    parts = (
        HEIGHTS[unit.position],
        unit.inside and f"inside {state.sections[unit.inside].label}",
        unit.beside and f"beside {series(state.sections[each].label for each in unit.beside)}",
    )
    return ", ".join(str(part) for part in parts if part)


def why(*keys: str) -> Button:
    return Button("Why?", Explain(keys))


class Item(NamedTuple):
    """One of what may be a long list."""

    alone: str
    heading: str  # of several, with a place for how many
    name: str


@singledispatch
def changes(event: Event) -> Iterator[str | Item]:
    """Unless more is registered, an event's first line says it all and shows no dice."""
    yield next(tell(event))


def turn_title(state: State) -> str:
    return f"Game over: {outcome_of(state.result)}" if state.result else picture_title(state)


def picture_title(state: State) -> str:
    """Return a title that is short enough to stand beside the weather on a map."""
    if state.result:
        return f"Game over: {verdict_of(state.result.winner)}"
    return f"Round {state.round}, {state.active}'s turn" if state.turn else "Set-up"


def undone_lines(left: OrdersUngiven) -> Iterator[str]:
    kinds = {"Can still charge": left.charge, "Not moved": left.move, "Can still shoot": left.shoot}
    for kind, names in kinds.items():
        if names:
            yield f"• {kind}: {series(names, most=MOST_NAMES)}."
