"""When each player is due a reminder."""

import aiosqlite
from msgspec import Struct
from msgspec.structs import astuple

from bot.base.clock import HOUR
from bot.protocol.history import Game
from rules.base.record import replace

USUAL_HOURS = 24
MOST_REMINDERS = 3


class ReminderSettings(Struct, frozen=True):
    channel: str
    player: str
    hours: int = USUAL_HOURS
    away_until: float = 0
    waiting_since: float | None = None  # the wait that `sent` counts in
    sent: int = 0
    sent_at: float = 0
    absent_until: float = 0  # from every game; it is no part of a channel's row

    @property
    def back_at(self) -> float:
        return max(self.away_until, self.absent_until)

    def sent_in(self, game: Game) -> int:
        return self.sent if self.waiting_since == game.waiting_since else 0

    def due(self, game: Game) -> float | None:
        """When the next reminder is due. It counts from the last, so none pile up in an outage."""
        if not self.hours or game.waiting_since is None or self.sent_in(game) >= MOST_REMINDERS:
            return None
        return max(max(game.waiting_since, self.sent_at) + self.hours * HOUR, self.back_at)


class Reminders:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def settings(self, channel: str, player: str) -> ReminderSettings:
        rows = await self._db.execute_fetchall(
            "SELECT * FROM reminders WHERE channel = ? AND player = ?", (channel, player)
        )
        here = next((ReminderSettings(*row) for row in rows), ReminderSettings(channel, player))
        return replace(here, absent_until=await self.absent_until(player))

    async def absent_until(self, player: str) -> float:
        rows = await self._db.execute_fetchall(
            "SELECT until FROM absences WHERE player = ?", (player,)
        )
        return float(next((until for (until,) in rows), 0))

    async def set_absence(self, player: str, until: float, now: float) -> None:
        """From every game, in place of whatever the player has said in any one."""
        theirs = "IN (SELECT channel FROM seats WHERE player = ?1)"
        for statement, values in (
            ("REPLACE INTO absences VALUES (?, ?)", (player, until)),
            ("DELETE FROM absences WHERE until <= ?", (now,)),
            ("UPDATE reminders SET away_until = 0 WHERE player = ? AND away_until", (player,)),
            (f"UPDATE games SET next_reminder = waiting_since WHERE channel {theirs}", (player,)),
        ):
            await self._db.execute_fetchall(statement, values)

    async def keep(self, settings: ReminderSettings) -> None:
        await self._db.execute_fetchall(
            "REPLACE INTO reminders VALUES (?, ?, ?, ?, ?, ?, ?)", astuple(settings)[:-1]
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
