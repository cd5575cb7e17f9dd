"""The threads that the bot has made for games, by the key that each was asked for with."""

import aiosqlite


class ThreadTable:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def find(self, key: str) -> tuple[str | None, int | None] | None:
        """Return the key's thread (None if erased) and game (None if not yet opened)."""
        rows = await self._db.execute_fetchall(
            "SELECT thread, game FROM threads WHERE key = ?", (key,)
        )
        return next(((thread, game) for thread, game in rows), None)

    async def is_assigned(self, thread: str) -> bool:
        """Return whether a thread has already been assigned to a key."""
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

    async def assign(self, key: str, channel: str, thread: str) -> None:
        """Assign a thread to a key. A trigger adds the game whose first entry has that cause."""
        await self._db.execute_fetchall(
            "REPLACE INTO threads VALUES (?, ?, ?, NULL)", (key, channel, thread)
        )
