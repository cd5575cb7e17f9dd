"""The threads that the bot has made for games, by the key that each was asked for with."""

import aiosqlite


class ThreadTable:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def find(self, key: str) -> tuple[str | None, int | None] | None:
        """The thread unless it is erased, and its game if that was opened."""
        rows = await self._db.execute_fetchall(
            "SELECT thread, game FROM threads WHERE key = ?", (key,)
        )
        return next(((thread, game) for thread, game in rows), None)

    async def is_kept(self, thread: str) -> bool:
        query = "SELECT 1 FROM threads WHERE thread = ?"
        return bool(await self._db.execute_fetchall(query, (thread,)))

    async def move_game(self, game: int, thread: str) -> None:
        """Move a game, with what its channel keeps for it. After a crash it can be repeated."""
        old = "(SELECT channel FROM games WHERE id = :game AND NOT erased)"
        for statement in (
            *(
                f"UPDATE OR REPLACE {table} SET channel = :thread WHERE channel = {old}"
                for table in ("seats", "reminders", "long_requests")
            ),
            # A new edition, so that no copy in memory is written back to the old thread.
            "UPDATE games SET channel = :thread, edition = edition + 1, "
            "next_reminder = waiting_since WHERE id = :game AND channel != :thread AND NOT erased",
            "UPDATE outbox SET held = FALSE WHERE game = :game",
        ):
            await self._db.execute_fetchall(statement, {"game": game, "thread": thread})

    async def keep(self, key: str, channel: str, thread: str) -> None:
        """The first game whose cause is this key is then noted by the statement that saves it."""
        await self._db.execute_fetchall(
            "REPLACE INTO threads VALUES (?, ?, ?, NULL)", (key, channel, thread)
        )
