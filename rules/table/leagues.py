"""Pairs a league's players, ranks them, and keeps all of its games on the same terms."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules.core.orders import Event, Order, Play
from rules.core.pieces import Side, enemy_of
from rules.core.players import Player
from rules.core.refusal import Refusal, Remedy
from rules.core.state import LeagueGame, Result, State
from rules.core.words import join_words
from rules.data import load
from rules.data.victory import WinSize
from rules.record import Record, replace
from rules.table.ending import end_game

Outcome = Literal[Side, "draw", "void"]
Decided = Literal["played", "awarded", "forfeit", "abandoned"]


class LeagueRules(Record):
    """The league's numbers, as read from `rules/data/league.toml`."""

    win: int
    draw: int
    stalled_days: int


LEAGUE = load("league", LeagueRules)


class Entrant(Record):
    """A player who has entered a league."""

    number: int
    player: Player
    dropped: bool = False


class Fixture(Record):
    """One game of a league. `red` and `blue` are the numbers of its entrants."""

    number: int
    round: int
    red: int
    blue: int
    outcome: Outcome | None = None
    how: Decided | None = None
    channel: str | None = None  # where it is played, until that is erased
    game: int | None = None  # its id, once it has been opened
    win_size: WinSize | None = None

    def side_of(self, entrant: Entrant) -> Side | None:
        """Return the side that an entrant plays in this game, or None if it is not theirs."""
        if entrant.number == self.red:
            return "Red"
        return "Blue" if entrant.number == self.blue else None


class Standing(NamedTuple):
    """One row of the league table."""

    place: int  # entrants who are still tied share a place
    entrant: Entrant
    points: int
    won: int
    drawn: int
    lost: int


class LeagueSettled(Event):
    """The league decided this game's result, or made it void."""

    how: Decided


class SettleForLeague(Order):
    """Give a game the result that its league decided, such as a forfeit.

    A void game is not ended. It only stops counting in the league.
    """

    is_declaration = False
    is_allowed_while_waiting = True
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
            end_game(play, Result(winner, "ended"), play.player.name)


def pair_round_robin(entrants: Sequence[Entrant]) -> list[Fixture]:
    """Return the fixtures of a round robin, in which everyone meets everyone else once.

    This is the circle method. An odd number of players sit in a circle. In each round one of them
    is left over, and the others play whoever is as far from that player in the other direction.
    The one left over has a bye, or meets the extra player if the league's size is even. Sides
    alternate, so that everyone has Red as often as Blue, to within one game.
    """
    circle = [entrant.number for entrant in entrants]
    extra = None if len(circle) % 2 else circle.pop()
    fixtures: list[Fixture] = []
    for index, left_over in enumerate(circle):
        pairs = []
        if extra is not None:
            pairs.append((extra, left_over) if index % 2 else (left_over, extra))
        for distance in range(1, len(circle) // 2 + 1):
            ahead, behind = circle[(index + distance) % len(circle)], circle[index - distance]
            pairs.append((ahead, behind) if distance % 2 else (behind, ahead))
        for red, blue in pairs:
            fixtures.append(Fixture(len(fixtures) + 1, index + 1, red, blue))
    return fixtures


def standings(entrants: Sequence[Entrant], fixtures: Sequence[Fixture]) -> list[Standing]:
    """Return the league table, best first.

    Entrants are ranked by points, and then by their points in the games between those who are
    tied. Anyone who has dropped out comes last.
    """
    points = {entrant: _points(entrant, fixtures) for entrant in entrants}

    def sort_key(entrant: Entrant) -> tuple[bool, int, int]:
        tied = {
            other.number
            for other in entrants
            if points[other] == points[entrant] and not other.dropped
        }
        head_to_head = [fixture for fixture in fixtures if {fixture.red, fixture.blue} <= tied]
        return not entrant.dropped, points[entrant], _points(entrant, head_to_head)

    keys = {entrant: sort_key(entrant) for entrant in entrants}
    table = []
    for entrant in sorted(entrants, key=lambda entrant: keys[entrant], reverse=True):
        place = 1 + sum(key > keys[entrant] for key in keys.values())
        table.append(Standing(place, entrant, points[entrant], *_won_drawn_lost(entrant, fixtures)))
    return table


def _won_drawn_lost(entrant: Entrant, fixtures: Sequence[Fixture]) -> tuple[int, int, int]:
    results = [
        (side, fixture.outcome) for fixture in fixtures if (side := fixture.side_of(entrant))
    ]
    return (
        sum(outcome == side for side, outcome in results),
        sum(outcome == "draw" for _, outcome in results),
        sum(outcome == enemy_of(side) for side, outcome in results),
    )


def _points(entrant: Entrant, fixtures: Sequence[Fixture]) -> int:
    won, drawn, _ = _won_drawn_lost(entrant, fixtures)
    return won * LEAGUE.win + drawn * LEAGUE.draw


def check_league_terms(before: State, after: State) -> None:
    """Refuse a change to anything that must be the same in all of a league's games."""
    if not before.league:
        return
    setting_up = not (before.turn or after.turn)
    old, new = (_fixed_terms(state, before.league, setting_up) for state in (before, after))
    if changed := [term for term in old if old[term] != new[term]]:
        raise Refusal(
            f"This is a league game, and its {join_words(changed)} must be as in all the others.",
            remedy=Remedy.SEE_STATUS,
        )


def _fixed_terms(state: State, league: LeagueGame, setting_up: bool) -> dict[str, object]:
    """Return what a league game may not change, keyed by the word that a refusal uses for it."""
    terms: dict[str, object] = {"rules": state.options, "guns": state.own_machines}
    if setting_up:  # after set-up the rules change these, and a correction needs consent
        ground = map(state.sections.get, league.ground)
        terms["ground"] = [
            section and (section.pose, section.worth, section.fire) for section in ground
        ]
        terms["weather"] = state.scenario and state.scenario.weather and state.weather
    return terms
