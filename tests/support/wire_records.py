"""The users, messages and interactions of the stand-in for Discord."""

import asyncio
import time
import zlib
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]
APP = "100000000000000001"
EPHEMERAL = 64


def snowflake(name: str) -> str:
    return str(300000000000000000 + zlib.crc32(name.encode()))


def user_json(name: str) -> Json:
    return {"id": snowflake(name), "username": name, "discriminator": "0", "avatar": None}


BOT = user_json("weathergage") | {"id": APP, "bot": True}


@dataclass
class Message:
    id: str
    channel: str
    viewer: str | None  # the only user who sees it, if it is private
    content: str = ""
    components: list[Json] = field(default_factory=list)
    answers: Json | None = None  # the interaction
    files: list[bytes] = field(default_factory=list)

    @property
    def buttons(self) -> list[Json]:
        return [each for row in self.components for each in row["components"] if each["type"] == 2]

    def as_json(self) -> Json:
        blank = {"type": 0, "embeds": [], "attachments": [], "author": BOT}
        shown = {"content": self.content, "components": self.components}
        if asked := self.answers:
            about = {"id": asked["id"], "type": asked["type"], "user": asked["member"]["user"]}
            blank["interaction_metadata"] = about | {"authorizing_integration_owners": {}}
        flags = EPHEMERAL if self.viewer else 0
        return blank | shown | {"id": self.id, "channel_id": self.channel, "flags": flags}


@dataclass
class Exchange:
    """One interaction, and the answer that its player saw."""

    payload: Json
    sent_at: float = field(default_factory=time.perf_counter)
    seconds: float = 0
    text: str = ""
    private: bool = False
    acknowledged: bool = False
    original: Message | None = None  # what its webhook calls @original
    message: Message | None = None  # the one that holds `text`
    files: dict[str, bytes] = field(default_factory=dict)
    uploaded: asyncio.Event = field(default_factory=asyncio.Event)  # once it has a file
    answered: asyncio.Event = field(default_factory=asyncio.Event)


def edited(message: Message, body: Json, files: dict[str, bytes]) -> Json:
    if files or "attachments" in body:
        message.files = list(files.values())
    message.content = body.get("content", message.content)
    message.components = body.get("components", message.components)
    return message.as_json()
