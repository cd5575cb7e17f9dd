"""Leagues, their players and their fixtures. Triggers take the results from the games."""

from collections.abc import Sequence
from typing import Any

import aiosqlite
import msgspec

from bot.stored_records import League, is_on_discord, to_json
from rules.core.players import Player
from rules.table.leagues import Entrant, Fixture, Outcome
from rules.table.new_game import NewGame

# One statement, so that it is all of one moment.
READ = """
SELECT id, channel, server, name, organiser, organiser_name, terms,
    ended, message, revision, trouble, announced,
    (SELECT json_group_array(json_array(number, player, name, dropped))
     FROM entrants WHERE league = l.id),
    (SELECT json_group_array(
        json_array(number, round, red, blue, outcome, how, channel, game, win_size))
     FROM fixtures WHERE league = l.id)
FROM leagues l
WHERE id = ifnull((SELECT league FROM fixtures WHERE channel = :channel),
                  (SELECT id FROM leagues WHERE channel = :channel))
"""
# Fixtures whose thread is deleted, and whose game is still to be played or is half moved.
STRANDED = """
FROM channels lost CROSS JOIN fixtures f ON f.channel = lost.id CROSS JOIN games g ON g.id = f.game
WHERE lost.deleted_at IS NOT NULL AND NOT g.erased AND (f.outcome IS NULL OR g.channel != f.channel)
"""


class Leagues:
    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer, self._reader = writer, reader

    async def find(self, channel: str) -> League | None:
        """Return the league of this channel, or the league that this thread belongs to."""
        return next(
            map(_league, await self._reader.execute_fetchall(READ, {"channel": channel})), None
        )

    async def create(self, league: League) -> None:
        """Store a new league, in place of the channel's last one."""
        organiser = (league.organiser.id, league.organiser.name)
        await self._write(
            "INSERT INTO using_channel VALUES (?, ?, NULL)", league.channel, league.server
        )
        await self._write(
            "REPLACE INTO leagues (id, channel, server, name, organiser, organiser_name, terms) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(league.id, league.channel, league.server, league.name, *organiser),
            to_json(league.terms),
        )

    async def enter(self, league: League, player: Player) -> None:
        await self._write(
            "INSERT INTO entrants (league, number, player, name) "
            "SELECT ?, ifnull(max(number), 0) + 1, ?, ? FROM entrants WHERE league = ?",
            *(league.id, player.id, player.name, league.id),
        )

    async def withdraw(self, league: League, entrant: Entrant) -> None:
        """Remove an entrant, or mark them as dropped if the league has started."""
        change = "UPDATE entrants SET dropped = TRUE" if league.fixtures else "DELETE FROM entrants"
        await self._write(f"{change} WHERE league = ? AND number = ?", league.id, entrant.number)

    async def start(self, league: League, fixtures: Sequence[Fixture]) -> None:
        places = ", ".join(["(?, ?, ?, ?, ?)"] * len(fixtures))
        await self._write(
            f"INSERT INTO fixtures (league, number, round, red, blue) VALUES {places}",
            *(v for f in fixtures for v in (league.id, f.number, f.round, f.red, f.blue)),
        )

    async def award(self, league: League, fixture: Fixture, outcome: Outcome) -> bool:
        """Award a fixture. Return False if it has been decided meanwhile."""
        return await self._write(
            "UPDATE fixtures SET outcome = ?, how = 'awarded' "
            "WHERE league = ? AND number = ? AND outcome IS NULL RETURNING 1",
            *(outcome, league.id, fixture.number),
        )

    async def end(self, league: League) -> None:
        await self._write("UPDATE leagues SET ended = TRUE WHERE id = ?", league.id)

    async def erase(self, league: League) -> None:
        await self._write("DELETE FROM leagues WHERE id = ?", league.id)

    async def needing_update(self, on_discord: bool) -> list[str]:
        """Return the channel of each league that has changed since its update, or lost a thread."""
        rows = await self._reader.execute_fetchall(
            "SELECT channel FROM (SELECT channel FROM leagues WHERE tended < revision UNION "
            f"SELECT channel FROM leagues WHERE id IN (SELECT f.league {STRANDED})) "
            "WHERE NOT EXISTS "
            "(SELECT 1 FROM channels c LEFT JOIN servers s ON s.id = c.server "
            "WHERE c.id = channel AND ifnull(deleted_at, left_at) IS NOT NULL)"
        )
        return [channel for (channel,) in rows if is_on_discord(channel) == on_discord]

    async def stranded(self, league: League) -> list[Fixture]:
        """Return the fixtures that need a new thread, because theirs has been deleted."""
        rows = await self._reader.execute_fetchall(
            f"SELECT f.number {STRANDED} AND f.league = ?", (league.id,)
        )
        numbers = {number for (number,) in rows}
        return [each for each in league.fixtures if each.number in numbers]

    async def threads_in_play(self) -> list[str]:
        """Return the Discord threads of every league's undecided games."""
        rows = await self._reader.execute_fetchall(
            "SELECT channel FROM fixtures f JOIN channels c ON c.id = f.channel "
            "WHERE outcome IS NULL AND deleted_at IS NULL"
        )
        return [channel for (channel,) in rows if is_on_discord(channel)]

    async def note_thread(self, league: League, fixture: Fixture, thread: str) -> None:
        await self._write(
            "UPDATE fixtures SET channel = ? WHERE league = ? AND number = ?",
            *(thread, league.id, fixture.number),
        )

    async def note_message(self, league: int, message: int) -> None:
        await self._write("UPDATE leagues SET message = ? WHERE id = ?", message, league)

    async def note_trouble(self, league: League, trouble: str | None) -> None:
        if trouble != league.trouble:
            await self._write("UPDATE leagues SET trouble = ? WHERE id = ?", trouble, league.id)

    async def note_announced(self, league: League) -> None:
        await self._write("UPDATE leagues SET announced = TRUE WHERE id = ?", league.id)

    async def note_updated(self, league: League) -> None:
        """Record that the league's threads and table are up to date with this revision."""
        await self._write("UPDATE leagues SET tended = ? WHERE id = ?", league.revision, league.id)

    async def _write(self, statement: str, *values: object) -> bool:
        return bool(await self._writer.execute_fetchall(statement, values))


def _league(row: Sequence[Any]) -> League:
    key, channel, server, name, *organiser, terms = row[:7]
    ended, message, revision, trouble, announced, entered, paired = row[7:]
    entrants = [
        Entrant(number, Player(*player), bool(dropped))
        for number, *player, dropped in sorted(msgspec.json.decode(entered))
    ]
    fixtures = [Fixture(*each) for each in sorted(msgspec.json.decode(paired))]
    return League(
        id=key,
        channel=channel,
        server=server,
        name=name,
        organiser=Player(*organiser),
        terms=msgspec.json.decode(terms, type=NewGame),
        entrants=entrants,
        fixtures=fixtures,
        ended=bool(ended),
        message=message,
        revision=revision,
        trouble=trouble,
        announced=bool(announced),
    )
