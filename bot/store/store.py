"""The database, as the rest of the bot sees it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.store.database import connect
from bot.store.games import Games
from bot.store.reminders import Reminders
from bot.store.servers import Servers
from bot.store.unshown import Unshown


class Store:
    """Coroutines share the connection, so each write is a single statement."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.games = Games(connection)
        self.reminders = Reminders(connection)
        self.servers = Servers(connection)
        self.unshown = Unshown(connection)


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    connection = await connect(path)
    try:
        yield Store(connection)
    finally:
        await connection.close()
