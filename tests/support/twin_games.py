"""Two games that differ only in Red's secrets, and all that someone can see of each."""

import itertools
import sqlite3
from contextlib import asynccontextmanager, closing
from typing import NamedTuple

import aiosqlite
import msgspec

from bot.features.game.results import result_reply
from bot.gateway.reminders import _reminder
from bot.maps.alt_text import alt_text
from bot.service.announcements import write_bulletin
from bot.service.dispatcher import Dispatcher
from bot.store.database import prepare
from bot.store.store import Store
from bot.stored_records import Game, terminal_channel
from bot.terminal.session import Session
from bot.ui.reply import Animation, Bulletin, Caller, Reply
from rules.record import replace
from rules.table.set_up import waits_on

CHANNEL = terminal_channel("table")


class Outcome(NamedTuple):
    """A request's reply, with the game that it left and the entries that it saved."""

    reply: Reply
    before: Game
    after: Game | None  # None once it is erased
    steps: list


class Twin:
    """One of the games, in a database in memory that can be put back as it was."""

    def __init__(self, database, connection, path):
        self._database, self._copy, self._copied_at = database, None, None
        self._seeds = 0
        self.dispatcher = Dispatcher(Store(connection, connection, path), self._new_seed)
        self.games = self.dispatcher.store.games
        self.session = Session(self.dispatcher)
        self.game = None

    def _new_seed(self):
        return f"seed {next(self._seeds)}" if self._seeds else "seed"

    async def start(self, script):
        """Play a script, and return what is public of its replies."""
        replies = []
        for line in script.splitlines():
            if reply := await self.session.run(line):
                assert reply.ok, (line, reply.text)
                replies.append(await contents(public_part(reply)))
        self.game = await self.games.latest(CHANNEL)
        self._seeds = itertools.count()
        return replies

    async def give(self, player, press, pressed=None):
        before, changes = self.game, self._database.total_changes
        reply = await self.dispatcher.handle(Caller(player, CHANNEL, pressed=pressed), press)
        steps = []
        if self._database.total_changes != changes:
            self.game = after = await self.games.latest(CHANNEL)
            if after and before and after.id == before.id:
                for version in range(before.version + 1, after.version + 1):
                    then = await self.games.at(CHANNEL, after.number, version)
                    steps.append((then, (await self.games.entries(then, version, version))[0]))
        return Outcome(reply, before, self.game, steps)

    def snapshot(self):
        """Return what `restore` needs. A copy is made only if the database has been written to."""
        if self._copied_at != self._database.total_changes:
            self._copy, self._copied_at = sqlite3.connect(":memory:"), self._database.total_changes
            self._database.backup(self._copy)
        return self._copy, self.game

    def restore(self, snapshot):
        copy, self.game = snapshot
        if copy is not self._copy or self._copied_at != self._database.total_changes:
            copy.backup(self._database)
            self._copy, self._copied_at = copy, self._database.total_changes

    async def posts(self, outcome):
        """Return what the bot would post by itself: the bulletin, a reminder and a late result."""
        game, public = outcome.after, [step for step in outcome.steps if step[1].is_public]
        bulletin = Bulletin(game.id, game.state.turn, *[outcome.before.version] * 2)
        return [
            await write_bulletin(self.dispatcher, game, bulletin),
            _reminder(game, waits_on(game.state)),
            result_reply(public) if public else None,
        ]


@asynccontextmanager
async def open_twin(path):
    prepare(path)
    database = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    with closing(sqlite3.connect(path)) as file:
        file.backup(database)
    database.execute("PRAGMA foreign_keys = ON")
    async with aiosqlite.Connection(lambda: database, 64) as connection:
        yield Twin(database, connection, path)


def public_part(reply):
    return None if reply.private else replace(reply, panel=None)


async def contents(reply):
    """Return everything in a reply as plain values, with its files and pictures read."""
    if reply is None:
        return None
    return msgspec.structs.asdict(reply) | {
        "lines": list(reply.lines),
        "files": {name: bytes(file).splitlines() for name, file in reply.files.items()},
        "pictures": {name: await _picture_contents(one) for name, one in reply.pictures.items()},
        "panel": await contents(reply.panel),
    }


async def _picture_contents(picture):
    is_animation = isinstance(picture, Animation)
    states = (
        [await picture.state_at(version) for version in picture.versions] if is_animation else []
    )
    assert not any(state.secrets for state in (picture.state, *states)), "A picture needs a view"
    return [alt_text(picture), states, replace(picture, state_at=None) if is_animation else picture]


def first_difference(one, other, path=""):
    """Return where two values first differ, and how, or None if they are the same."""
    if one == other:
        return None
    if isinstance(one, msgspec.Struct) and type(one) is type(other):
        one, other = msgspec.structs.asdict(one), msgspec.structs.asdict(other)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if isinstance(one, dict) and isinstance(other, dict):
        keys = (key for key in one | other if one.get(key) != other.get(key))
        if (key := next(keys, None)) is not None:
            return first_difference(one.get(key), other.get(key), f"{path}/{key}")
    return f"{path}: {one!r:.300} is not {other!r:.300}"
