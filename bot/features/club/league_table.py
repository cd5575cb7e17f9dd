"""A league's table and results, and the buttons under them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.features.game.checklist import house_rules_text, sealed_lists_term
from bot.features.game.turn_clock import clock_term
from bot.stored_records import League
from bot.ui.markup import bold, channel_link, small
from bot.ui.narration import win_size_text
from bot.ui.queries.club import JoinLeague, ShowLeague, StartLeague
from bot.ui.queries.general import Status
from bot.ui.reply import Button, Reply
from rules.core.words import count, join_words
from rules.table.leagues import LEAGUE, Fixture, Standing, standings
from rules.table.switches import RULE_SETS

RESULT_NOTES = {"awarded": " (awarded)", "forfeit": " by forfeit"}
TABLE_BUTTON = Button("League table", ShowLeague())


def table_reply(league: League) -> Reply:
    """Return a league's standings and current round, or its players if it has not started."""
    lines = [bold(league.name), small(terms_line(league))]
    if not league.fixtures:
        buttons = [] if league.ended else entry_buttons(league)
        return Reply([*lines, *_entry_lines(league)], buttons, again=ShowLeague())
    table = standings(league.entrants, league.fixtures)
    lines += [*map(_standing_line, table), *_tie_break_lines(league, table)]
    if league.round:
        lines += ["", *round_lines(league, league.round), *filter(None, [league.trouble])]
    else:
        lines += ["", league_outcome(league)]
    return Reply(lines, [Button("All rounds", ShowLeague(results=True))], again=ShowLeague())


def results_reply(league: League) -> Reply:
    """Return the results of every round of a league."""
    rounds = dict.fromkeys(fixture.round for fixture in league.fixtures)
    lines = [line for number in rounds for line in round_lines(league, number)]
    return Reply([bold(league.name), *lines], [TABLE_BUTTON])


def entry_buttons(league: League) -> list[Button]:
    """Return the buttons that start and join a league."""
    return [
        Button("Start league", StartLeague(league.id)),
        Button("Join league", JoinLeague(league.id), primary=True),
    ]


def terms_line(league: League) -> str:
    """Write a league's scenario, rules, scoring and organiser."""
    terms = league.terms
    size = [f"{terms.points} points"] if terms.points else []
    rules = house_rules_text(terms.house) if terms.house else RULE_SETS[terms.rules]
    length = [count(terms.rounds, "round") + " a game"] if terms.rounds else []
    extras = (*sealed_lists_term(terms), *clock_term(terms.options))
    about = ", ".join((terms.scenario.title, *size, *length, rules, *extras))
    return (
        f"{about}. A win scores {LEAGUE.win} and a draw {LEAGUE.draw}. "
        f"Organised by {league.organiser.name}."
    )


def league_outcome(league: League) -> str:
    """Write who has won a finished league, or why nobody has."""
    if league.ended:
        return "The league was ended early."
    order = standings(league.entrants, league.fixtures)
    best = [
        standing.entrant
        for standing in order
        if standing.place == 1 and not standing.entrant.dropped
    ]
    if not best:
        return "Everyone has dropped out."
    names = join_words(entrant.player.name for entrant in best)
    return bold(f"{names} {'share' if best[1:] else 'wins'} {league.name}.")


def thread_replaced_reply(league: League, fixture: Fixture) -> Reply:
    """Return the first message of a thread that replaces a deleted one."""
    lines = [
        f"The thread of {bold(pairing_text(league, fixture))} was deleted, so the game goes on "
        "here.",
        small("Nothing is lost: `/game log` has every order."),
    ]
    players = list(league.players(fixture).values())
    return Reply(lines, [Button("Catch up", Status(), primary=True)], ping=players)


def round_lines(league: League, number: int) -> Iterator[str]:
    """Yield a round's heading, its fixtures and any bye."""
    fixtures = [fixture for fixture in league.fixtures if fixture.round == number]
    yield bold(f"Round {number} of {league.fixtures[-1].round}")
    for fixture in fixtures:
        yield f"• {pairing_text(league, fixture)}{_fixture_status(league, fixture)}"
    for entrant in league.entrants:
        if not (entrant.dropped or any(fixture.side_of(entrant) for fixture in fixtures)):
            yield f"• {entrant.player.name} has a bye"


def pairing_text(league: League, fixture: Fixture) -> str:
    """Write a fixture's players as "Red's name v Blue's name"."""
    return " v ".join(player.name for player in league.players(fixture).values())


def _fixture_status(league: League, fixture: Fixture) -> str:
    if fixture.outcome == "void":
        return ": not played"
    if outcome := fixture.outcome:
        result = "a draw" if outcome == "draw" else f"{league.players(fixture)[outcome].name} won"
        return f": {result}{RESULT_NOTES.get(fixture.how or '') or win_size_text(fixture.win_size)}"
    if fixture.channel:
        return f": {channel_link(fixture.channel)}"
    if fixture.game:
        return ": its game was erased, so it needs `/league award`"
    return ": its thread is on the way" if fixture.round == league.round else ""


def _entry_lines(league: League) -> Iterator[str]:
    names = join_words(entrant.player.name for entrant in league.entrants) or "nobody yet"
    yield f"{bold('Players:')} {names}"
    if league.ended:
        yield league_outcome(league)
    else:
        yield f"Everyone will play everyone once, when {league.organiser.name} starts the league."


def _tie_break_lines(league: League, table: Sequence[Standing]) -> Iterator[str]:
    """Yield a line for each group of players who have equal points but different places."""
    playing = (standing for standing in table if not standing.entrant.dropped)
    for points, group in groupby(playing, lambda standing: standing.points):
        tied = list(group)
        if tied[0].place == tied[-1].place:
            continue
        entrants = [standing.entrant for standing in tied]
        numbers = {entrant.number for entrant in entrants}
        between = [fixture for fixture in league.fixtures if {fixture.red, fixture.blue} <= numbers]
        earned = {standing.entrant: standing.points for standing in standings(entrants, between)}
        scores = ", ".join(f"{entrant.player.name} {earned[entrant]}" for entrant in entrants)
        yield small(
            f"The tie on {count(points, 'point')} is broken by the games between them: {scores}."
        )


def _standing_line(standing: Standing) -> str:
    entrant, record = standing.entrant, f"{standing.won}W {standing.drawn}D {standing.lost}L"
    return (
        f"{standing.place}. {bold(entrant.player.name)} {count(standing.points, 'point')} "
        f"({record}){', dropped out' if entrant.dropped else ''}"
    )
