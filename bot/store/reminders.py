"""When each player is due a reminder."""

from dataclasses import astuple, dataclass

import aiosqlite

from bot.base.clock import HOUR
from bot.protocol.history import Game

USUAL_HOURS = 24
MOST_REMINDERS = 3


@dataclass(frozen=True)
class ReminderSettings:
    channel: str
    player: str
    hours: int = USUAL_HOURS
    away_until: float = 0
    waiting_since: float | None = None  # the wait that `sent` counts in
    sent: int = 0
    sent_at: float = 0

    def sent_in(self, game: Game) -> int:
        return self.sent if self.waiting_since == game.waiting_since else 0

    def due(self, game: Game) -> float | None:
        """When the next reminder is due. It counts from the last, so none pile up in an outage."""
        if not self.hours or game.waiting_since is None or self.sent_in(game) >= MOST_REMINDERS:
            return None
        return max(max(game.waiting_since, self.sent_at) + self.hours * HOUR, self.away_until)


class Reminders:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def settings(self, channel: str, player: str) -> ReminderSettings:
        rows = await self._db.execute_fetchall(
            "SELECT * FROM reminders WHERE channel = ? AND player = ?", (channel, player)
        )
        return next((ReminderSettings(*row) for row in rows), ReminderSettings(channel, player))

    async def keep(self, settings: ReminderSettings) -> None:
        await self._db.execute_fetchall(
            "REPLACE INTO reminders VALUES (?, ?, ?, ?, ?, ?, ?)", astuple(settings)
        )

    async def to_look_at(self, now: float, most: int) -> list[tuple[int, str]]:
        """The id and channel of each game in which a reminder may be due."""
        rows = await self._db.execute_fetchall(
            "SELECT id, channel FROM games WHERE next_reminder <= ? ORDER BY next_reminder LIMIT ?",
            (now, most),
        )
        return [(game, channel) for game, channel in rows]

    async def look_again(self, game: int, when: float | None) -> None:
        await self._db.execute_fetchall(
            "UPDATE games SET next_reminder = ? WHERE id = ?", (when, game)
        )
