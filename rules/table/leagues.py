"""Who plays whom in a league, and who leads it."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.pieces import enemy_of
from rules.table.leagues_league import LEAGUE, Entrant, Fixture


class Standing(NamedTuple):
    place: int  # shared by those whom nothing separates
    entrant: Entrant
    points: int
    won: int
    drawn: int
    lost: int


def pair(entrants: Sequence[Entrant]) -> list[Fixture]:
    """Everyone meets once, and has Red as often as Blue, to within one game.

    An odd number sit in a circle and play across it. The one left over in each round has a bye,
    or meets the player who made the number even.
    """
    numbers = [each.number for each in entrants]
    extra = None if len(numbers) % 2 else numbers.pop()
    size, fixtures = len(numbers), list[Fixture]()
    for turn, odd_one in enumerate(numbers):
        across = range(1, size // 2 + 1)
        pairs = [(numbers[(turn + k) % size], numbers[turn - k], k) for k in across]
        for one, other, step in pairs if extra is None else [(extra, odd_one, turn), *pairs]:
            red, blue = (one, other) if step % 2 else (other, one)
            fixtures.append(Fixture(len(fixtures) + 1, turn + 1, red, blue))
    return fixtures


def standings(entrants: Sequence[Entrant], fixtures: Sequence[Fixture]) -> list[Standing]:
    """By points, then by the games between those who are level. Drop-outs come last."""
    points = {each: _points(each, fixtures) for each in entrants}

    def merit(entrant: Entrant) -> tuple[bool, int, int]:
        level = {e.number for e in entrants if points[e] == points[entrant] and not e.dropped}
        between = [each for each in fixtures if {each.red, each.blue} <= level]
        return not entrant.dropped, points[entrant], _points(entrant, between)

    merits = {each: merit(each) for each in entrants}
    return [
        Standing(
            1 + sum(other > merits[each] for other in merits.values()),
            each,
            points[each],
            *_record(each, fixtures),
        )
        for each in sorted(entrants, key=merits.__getitem__, reverse=True)
    ]


def _record(entrant: Entrant, fixtures: Sequence[Fixture]) -> tuple[int, int, int]:
    own = [(side, each.outcome) for each in fixtures if (side := each.side_of(entrant))]
    return (
        sum(outcome == side for side, outcome in own),
        sum(outcome == "draw" for _, outcome in own),
        sum(outcome == enemy_of(side) for side, outcome in own),
    )


def _points(entrant: Entrant, fixtures: Sequence[Fixture]) -> int:
    won, drawn, _ = _record(entrant, fixtures)
    return won * LEAGUE.win + drawn * LEAGUE.draw
