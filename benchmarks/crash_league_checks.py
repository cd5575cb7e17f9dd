"""Checks the leagues after the bot has been killed."""

import re
from collections import Counter
from collections.abc import Sequence

from benchmarks.crash_rows import rows, state_in
from rules.table.leagues import LEAGUE
from tests.support.wire import Discord
from tests.support.wire_records import Exchange

STANDING = re.compile(r"\*\*(\w+)\*\* (\d+) points? \((\d+)W (\d+)D (\d+)L\)")


def check_leagues(discord: Discord, commands: Sequence[tuple[Exchange, str]]) -> None:
    for exchange, query in commands:
        assert not exchange.text or rows(discord.database, query), f"lost: {exchange.text}"
    for league, channel, message in rows(
        discord.database, "SELECT id, channel, message FROM leagues"
    ):
        _check_fixtures(discord, league)
        posted = list(discord.history(channel))
        tables = [each for each in posted if "Organised by" in each.content]
        assert [each.id for each in tables] == [str(message)], "a league has not one table"
        _check_table(discord, league, tables[0].content)
        is_over = rows(
            discord.database, "SELECT min(outcome NOTNULL) FROM fixtures WHERE league = ?", league
        )
        verdicts = sum("final table" in each.content for each in posted)
        assert verdicts == (is_over == [(1,)]), f"a league's winner was announced {verdicts} times"
    games = rows(discord.database, "SELECT channel, id FROM games")
    in_threads = {(channel, game) for channel, game in games if channel in discord.server.threads}
    fixtures = rows(discord.database, "SELECT channel, game FROM fixtures WHERE game NOTNULL")
    assert sorted(in_threads) == sorted(fixtures), "games and fixtures are not one to one"


def _check_fixtures(discord: Discord, league: int) -> None:
    query = "SELECT round, outcome, channel FROM fixtures WHERE league = ?"
    fixtures = rows(discord.database, query, league)
    undecided = [number for number, outcome, _ in fixtures if not outcome]
    for number, outcome, thread in fixtures:
        state = state_in(discord.database, thread)
        assert bool(state) == all(number <= each for each in undecided), (
            "a game is missing or early"
        )
        result = state and state.result
        assert outcome == (result and (result.winner or "draw")), "a fixture differs from its game"


def _check_table(discord: Discord, league: int, table: str) -> None:
    """Compare the posted table with standings worked out from the fixtures alone."""
    names = dict(
        rows(discord.database, "SELECT number, name FROM entrants WHERE league = ?", league)
    )
    query = "SELECT red, blue, outcome, channel FROM fixtures WHERE league = ?"
    fixtures, tally = rows(discord.database, query, league), Counter[tuple[str, str]]()
    assert all(name in table for name in names.values()), table
    for red, blue, outcome, thread in fixtures:
        assert (f"<#{thread}>" in table) == bool(thread and not outcome), table
        for side, entrant in (("Red", red), ("Blue", blue)) if outcome else ():
            tally[
                names[entrant], "D" if outcome == "draw" else "W" if outcome == side else "L"
            ] += 1
    stored = {}
    for name in names.values() if fixtures else ():
        won, drawn, lost = (tally[name, each] for each in "WDL")
        stored[name] = [won * LEAGUE.win + drawn * LEAGUE.draw, won, drawn, lost]
    posted = {name: list(map(int, figures)) for name, *figures in STANDING.findall(table)}
    assert posted == stored, table


def spare_threads(discord: Discord) -> int:
    """Find the threads that were left empty, or that duplicate another."""
    used = {thread for (thread,) in rows(discord.database, "SELECT channel FROM fixtures")}
    return len(discord.server.threads.keys() - used)
