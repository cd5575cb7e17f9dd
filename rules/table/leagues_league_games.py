"""A game that counts in a league: its terms stay, and the league can settle it."""

from rules.core.orders import Event, Order, Play
from rules.core.refusal import Refusal, Remedy
from rules.core.state import LeagueGame, Result, State
from rules.core.words import series
from rules.record import replace
from rules.table.ending import finish
from rules.table.leagues_league import Decided, Outcome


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
