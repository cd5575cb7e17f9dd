"""Finds a player's unfinished games."""

import aiosqlite

from bot.stored_records import to_json
from bot.ui.reply import Caller
from rules.core.state import State
from rules.record import replace


class Seats:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def channels(self, caller: Caller) -> list[str]:
        """Return the channels of the caller's games on this server, most recently played first."""
        rows = await self._db.execute_fetchall(
            "SELECT s.channel FROM seats s JOIN games g ON g.id = s.game "
            "JOIN entries e ON e.game = g.id AND e.version = g.version "
            "LEFT JOIN channels c ON c.id = s.channel "
            "WHERE s.player = ? AND g.server IS ? AND c.deleted_at IS NULL ORDER BY e.at DESC",
            (caller.player.id, caller.server),
        )
        # Having no server is all that the terminal and a direct message share.
        return [each for (each,) in rows if replace(caller, channel=each).club == caller.club]


def players_of(state: State) -> str | None:
    """Return the `players` column: the ids of everyone in an unfinished game, as JSON."""
    people = (*state.people(), *state.unseated_players, state.referee)
    ids = sorted({each.id for each in people if each})
    return to_json(ids) if ids and not state.result else None
