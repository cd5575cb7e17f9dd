"""Writes entries in batches. Orders that arrive during one commit share the next.

Under load, that saves each of them a wait for the disk.
"""

import asyncio
from typing import NamedTuple

import aiosqlite

from rules.core.refusal import Refusal

MOST_AT_ONCE = 50

Row = dict[str, object]


class _Request(NamedTuple):
    rows: list[Row]
    failure: asyncio.Future[Exception | None]


class BatchWriter:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection
        self._waiting: list[_Request] = []
        self._writing: asyncio.Task[None] | None = None

    async def record(self, rows: list[Row]) -> None:
        """Write these rows, all or none. They are on disk when this returns."""
        request = _Request(rows, asyncio.get_running_loop().create_future())
        self._waiting.append(request)
        if not self._writing or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        error = await asyncio.shield(request.failure)
        if isinstance(error, aiosqlite.IntegrityError):  # its version or its cause is taken
            raise Refusal("That order came twice, or crossed with another. See `/game status`.")
        if error:
            raise error

    async def _write_all(self) -> None:
        while batch := self._waiting[:MOST_AT_ONCE]:
            del self._waiting[:MOST_AT_ONCE]
            error = await self._insert([row for request in batch for row in request.rows])
            # One order's clash is no reason to refuse the others.
            retry_separately = isinstance(error, aiosqlite.IntegrityError) and len(batch) > 1
            for request in batch:
                request.failure.set_result(
                    await self._insert(request.rows) if retry_separately else error
                )

    async def _insert(self, rows: list[Row]) -> Exception | None:
        places = ", ".join([f"({', '.join('?' * len(rows[0]))})"] * len(rows))
        values = [value for row in rows for value in row.values()]
        try:
            await self._db.execute_fetchall(
                f"INSERT INTO recording ({', '.join(rows[0])}) VALUES {places}", values
            )
        except Exception as error:
            return error
        return None
