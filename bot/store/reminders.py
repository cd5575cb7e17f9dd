"""Stores players' reminder settings and absences, and works out when a reminder is due."""

import aiosqlite
from msgspec import Struct
from msgspec.structs import astuple

from bot.base.clock import DAY, HOUR
from bot.stored_records import Game
from rules.record import replace
from rules.table.leagues import LEAGUE
from rules.table.set_up import waits_on

USUAL_HOURS = 24
MOST_REMINDERS = 3
WARNING_DAYS = 1  # from a reminder until a stalled league game can be awarded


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
        """Return how many reminders have been sent during the game's current wait."""
        return self.sent if self.waiting_since == game.waiting_since else 0

    def due(self, game: Game) -> float | None:
        """Return when the next reminder is due, or None if there is to be none.

        It counts from the last one, so that none pile up in an outage. A league game can be lost by
        stalling, so its first reminder comes whatever the settings. So does the one before a
        clock runs out.
        """
        since, sent = game.waiting_since, self.sent_in(game)
        warning = game.timers.reminder_time(self.player) if game.timers else None
        # A deadline that has moved by only a little does not need another warning.
        times: list[float] = [warning] if warning and warning > self.sent_at + HOUR else []
        is_awaited = any(player.id == self.player for player in waits_on(game.state))
        if since is None or sent >= MOST_REMINDERS or not is_awaited:
            return min(times, default=None)
        if self.hours:
            times.append(max(max(since, self.sent_at) + self.hours * HOUR, self.back_at))
        if game.state.league and not (sent or game.timers):
            times.append(since + (LEAGUE.stalled_days - WARNING_DAYS) * DAY)
        return min(times, default=None)

    def was_warned(self, game: Game, now: float) -> bool:
        """Return whether this wait has had a second reminder, or one with time to answer it."""
        sent = self.sent_in(game)
        return sent > 1 or (sent == 1 and now - self.sent_at >= WARNING_DAYS * DAY)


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
        """Mark a player as away from every game, replacing any absence set in a single game."""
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

    async def games_to_check(self, now: float, most: int) -> list[tuple[int, str]]:
        """Return the id and channel of each game in which a reminder may be due."""
        rows = await self._db.execute_fetchall(
            "SELECT id, channel FROM games WHERE next_reminder <= ? ORDER BY next_reminder LIMIT ?",
            (now, most),
        )
        return [(game, channel) for game, channel in rows]

    async def look_again(self, game: int, when: float | None) -> None:
        """Set when to check this game for reminders next. None means not until it changes."""
        await self._db.execute_fetchall(
            "UPDATE games SET next_reminder = ? WHERE id = ?", (when, game)
        )
