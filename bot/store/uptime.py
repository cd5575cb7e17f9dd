"""Adds up the time for which the bot has been off Discord, which no turn's clock counts."""

import aiosqlite

NOTE_SECONDS = 30  # it is not written more often than this
LONGEST_GAP_SECONDS = 150  # it is written each minute, so a longer gap is an outage


class Uptime:
    """Notes that the bot is running, and takes any gap between two notes as downtime.

    That needs no clean stop, and also covers a machine that was suspended.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection
        self._noted_at: float | None = None  # None if it has been off Discord since
        self.is_connected = False
        self.downtime = 0  # in seconds, since the database was made

    def note_disconnected(self) -> None:
        self.is_connected, self._noted_at = False, None

    async def note_connected(self, now: float) -> None:
        self.is_connected = True
        await self.note_running(now)

    async def note_running(self, now: float) -> bool:
        """Bring `downtime` up to date, and return whether clocks on Discord may run out.

        An outage is counted while it lasts, or a turn that began in it would gain all of it.
        """
        if not (self._noted_at and now < self._noted_at + NOTE_SECONDS):
            ((self.downtime,),) = await self._db.execute_fetchall(
                "INSERT INTO uptime VALUES (1, ?1, 0) ON CONFLICT DO UPDATE SET seen_at = ?1, "
                "downtime = downtime + iif(?1 - seen_at > ?2, ?1 - seen_at, 0) RETURNING downtime",
                (int(now), LONGEST_GAP_SECONDS if self._noted_at else 0),
            )
            self._noted_at = now if self.is_connected else None
        return self.is_connected
