"""Who plays whom in a league, and who leads it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules.core.orders import Event, Order, Play
from rules.core.pieces import Side, enemy_of
from rules.core.players import Player
from rules.core.refusal import Refusal, Remedy
from rules.core.state import LeagueGame, Result, State
from rules.core.words import series
from rules.data import load
from rules.record import Record, replace
from rules.table.ending import finish

Outcome = Literal[Side, "draw", "void"]
Decided = Literal["played", "awarded", "forfeit", "abandoned"]


class LeagueRules(Record):
    win: int
    draw: int
    stalled_days: int


LEAGUE = load("league", LeagueRules)


class Entrant(Record):
    number: int
    player: Player
    dropped: bool = False


class Fixture(Record):
    """One game of a league. The sides are entrants' numbers."""

    number: int
    round: int
    red: int
    blue: int
    outcome: Outcome | None = None
    how: Decided | None = None
    channel: str | None = None  # where it is played, until that is erased
    game: int | None = None  # its id, once it has been opened

    def side_of(self, entrant: Entrant) -> Side | None:
        return (
            "Red" if entrant.number == self.red else "Blue" if entrant.number == self.blue else None
        )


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


class LeagueSettled(Event):
    how: Decided


class SettleForLeague(Order):
    """Bring a game into line with what its league has decided away from the table."""

    is_declaration = False
    for_players = False

    outcome: Outcome
    how: Decided

    def carry_out(self, play: Play) -> None:
        if not play.state.league:
            raise Refusal("This game is in no league.")
        play.tell(LeagueSettled(self.how))
        play.state = replace(play.state, league=None)
        if self.outcome != "void":
            winner = None if self.outcome == "draw" else self.outcome
            finish(play, Result(winner, "ended"), play.player.name)


def check_league_terms(before: State, after: State) -> None:
    if not before.league:
        return
    setting_up = not (before.turn or after.turn)
    old, new = (_terms(each, before.league, setting_up) for each in (before, after))
    if changed := [term for term in old if old[term] != new[term]]:
        raise Refusal(
            f"This is a league game, and its {series(changed)} must be as in all the others.",
            remedy=Remedy.SEE_STATUS,
        )


def _terms(state: State, league: LeagueGame, setting_up: bool) -> dict[str, object]:
    terms: dict[str, object] = {"rules": state.options, "guns": state.own_machines}
    if setting_up:  # play then changes these, and a correction needs consent
        ground = map(state.sections.get, league.ground)
        terms["ground"] = [each and (each.pose, each.worth, each.fire) for each in ground]
        terms["weather"] = state.scenario and state.scenario.weather and state.weather
    return terms
