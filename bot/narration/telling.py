"""The two questions asked of every event, and the way that dice are written."""

from collections.abc import Iterator
from functools import singledispatch

from bot.reply import Button
from rules import Event
from rules.dice import Check, Test


@singledispatch
def tell(event: Event) -> Iterator[str]:
    """The event's lines, outcome first."""
    raise NotImplementedError(type(event).__name__)


@singledispatch
def offer(event: Event) -> Iterator[Button]:
    """The choices that the event leaves to a player."""
    yield from ()


def rolled(test: Test | Check) -> str:
    if isinstance(test, Check):
        faces = "+".join(map(str, test.faces))
        return f"({faces}, needs {test.limit} or less)" if faces else "(no roll could pass)"
    return f"({test.rolled}, needs {test.needs}+)" if test.rolled else "(no roll could pass)"


def rolled_all(tests: tuple[Test, ...]) -> str:
    """Dice that all needed the same score."""
    return f"({' '.join(str(test.rolled) for test in tests)}, needs {tests[0].needs}+)"
