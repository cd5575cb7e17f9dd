"""The database, as the rest of the bot sees it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.store.announcements import BulletinTable
from bot.store.challenges import Challenges
from bot.store.channels import Channels, Servers
from bot.store.database import connect, prepare
from bot.store.games import Games
from bot.store.leagues import Leagues
from bot.store.long_requests import LongRequests
from bot.store.outbox import Notices, OutboxTable, RefusedPosts
from bot.store.purger import Purger
from bot.store.reminders import Reminders
from bot.store.request_messages import RequestMessages
from bot.store.saved import Saved
from bot.store.seats import Seats
from bot.store.threads import ThreadTable
from bot.store.uptime import Uptime


class Store:
    """Holds an object for each group of tables.

    Coroutines share the connections, so each write is a single statement: a longer transaction
    would need a lock. Games are read on a connection of their own, where nothing waits behind a
    commit.
    """

    def __init__(
        self, writer: aiosqlite.Connection, reader: aiosqlite.Connection, path: Path
    ) -> None:
        self.purger = Purger(writer, path)
        self.uptime = Uptime(writer)
        self.games = Games(writer, reader, self.purger, self.uptime)
        self.bulletins = BulletinTable(writer, reader)
        self.challenges = Challenges(writer)
        self.channels = Channels(writer)
        self.leagues = Leagues(writer, reader)
        self.notices = Notices(writer)
        self.reminders = Reminders(writer)
        self.long_requests = LongRequests(writer)
        self.refused_posts = RefusedPosts(writer)
        self.request_messages = RequestMessages(writer, reader)
        self.saved = Saved(writer, reader, self.purger)
        self.seats = Seats(reader)
        self.servers = Servers(writer)
        self.threads = ThreadTable(writer)
        self.outbox = OutboxTable(writer)


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    prepare(path)
    async with connect(path) as writer, connect(path) as reader:
        yield Store(writer, reader, path)
