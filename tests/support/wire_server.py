"""The stand-in's server: its channels and threads, and what the bot may do in them."""

from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime

from bot.gateway.registration import PERMISSIONS
from tests.support.wire_records import APP, BOT, Json, Message, snowflake

SERVER = "200000000000000001"


class Server:
    """A room that was never added takes commands and posts, but cannot have threads."""

    def __init__(self, messages: Mapping[str, Message]) -> None:
        self._messages = messages
        self.channels: dict[str, Json] = {}  # by id
        self.threads: dict[str, Json] = {}  # by id, oldest first
        self.deleted: set[str] = set()  # threads

    def as_json(self) -> Json:
        everyone = {"id": SERVER, "name": "@everyone", "permissions": str(PERMISSIONS.value)}
        return {
            "id": SERVER,
            "unavailable": False,
            "roles": [everyone],
            "members": [{"user": BOT, "roles": [], "flags": 0}],
            "channels": list(self.channels.values()),
            "threads": self.active_threads(),
        }

    def place(self, room: str) -> Json:
        """Return the JSON of a room, which is given as a channel's name or a thread's id."""
        about = {"id": snowflake(room), "type": 0, "name": room, "position": 0}
        return self.threads.get(room) or about | {"guild_id": SERVER, "permission_overwrites": []}

    def add_channel(self, room: str) -> Json:
        return self.channels.setdefault(snowflake(room), self.place(room))

    def add_thread(self, parent: str, body: Json) -> Json:
        """Create a thread. Discord takes no nonce for one, and allows any number with one name."""
        number = snowflake(f"thread {len(self.threads) + len(self.deleted)}")
        self.threads[number] = {
            "id": number,
            "type": body["type"],
            "name": body["name"],
            "guild_id": SERVER,
            "parent_id": parent,
            "owner_id": APP,
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": False,
                "locked": False,
                "auto_archive_duration": body["auto_archive_duration"],
                "archive_timestamp": datetime.now(UTC).isoformat(),
            },
        }
        return self.threads[number]

    def is_archived(self, channel: str) -> bool:
        return channel in self.threads and self.threads[channel]["thread_metadata"]["archived"]

    def set_archived(self, channel: str, archived: bool) -> None:
        if channel in self.threads:
            self.threads[channel]["thread_metadata"]["archived"] = archived

    def active_threads(self) -> list[Json]:
        counts = Counter(each.channel for each in self._messages.values() if not each.viewer)
        active = (key for key in self.threads if not self.is_archived(key))
        return [self.threads[key] | {"message_count": counts[key]} for key in active]
