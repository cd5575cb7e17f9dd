"""Adds files to a message after its text has been sent."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import discord

Edit = Callable[..., Awaitable[object]]


@dataclass
class _Uploads:
    newest: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


_BY_MESSAGE: WeakValueDictionary[int, _Uploads] = WeakValueDictionary()


class Attachments:
    """Uploads the files for one version of a message. A newer version cancels this upload."""

    def __init__(self, message: int, edit: Edit) -> None:
        self._uploads, self._edit = _BY_MESSAGE.setdefault(message, _Uploads()), edit
        self.message = message
        self._uploads.newest += 1
        self._number = self._uploads.newest

    @property
    def is_newest(self) -> bool:
        return self._number == self._uploads.newest

    async def replace(self, files: list[discord.File]) -> None:
        async with self._uploads.lock:
            if self.is_newest:
                await self._edit(attachments=files)
