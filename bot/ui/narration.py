"""How every event is told, and the way that dice are written."""

from collections.abc import Iterator
from fractions import Fraction
from functools import singledispatch

from bot.ui.markup import bold
from rules.core.dice import Check, Rolls, Test
from rules.core.orders import Event
from rules.core.words import capital, inches

MOST_NAMES = 8  # in a list, before the rest are only counted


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
