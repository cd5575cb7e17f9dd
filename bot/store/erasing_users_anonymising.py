"""Taking one person's id and names out of stored JSON."""

import re
import secrets
from contextlib import suppress
from typing import Any

import msgspec

from rules.core.players import Player

# A name is replaced only in these fields, or a player called Red or Sloop would break a game.
NAME_FIELDS = {"by", "player", "heir", "waiting", "replacing", "allowed_by"}
PROSE_FIELDS = {"lost", "terms", "label", "action", "actions"}


class Anonymiser:
    """Replaces a user with a stand-in. It must `learn` their names first."""

    def __init__(self, user: str) -> None:
        # A number, so that it can be mentioned, and far too small to be anyone's on Discord.
        self.stand_in = Player(str(10**8 + secrets.randbelow(10**8)), "Erased player")
        self._user = user
        self._names: set[str] = set()

    def learn(self, text: bytes) -> None:
        if self._user.encode() in text:
            with suppress(msgspec.DecodeError, UnicodeError):
                self._learn(msgspec.json.decode(text))

    def rewrite(self, text: bytes) -> bytes:
        try:
            return msgspec.json.encode(self._rewrite(msgspec.json.decode(text), ""))
        except (msgspec.DecodeError, UnicodeError):  # damaged, so there is nothing to break
            return self._in_prose(self._without_id(text.decode(errors="replace"))).encode()

    def _learn(self, value: Any) -> None:
        if isinstance(value, dict):
            if value.get("id") == self._user and value.get("name"):
                self._names.add(value["name"].lower())
            value = list(value.values())
        if isinstance(value, list):
            for each in value:
                self._learn(each)

    def _rewrite(self, value: Any, field: str) -> Any:
        if isinstance(value, dict):
            if value.get("id") == self._user:
                value = value | {"name": self.stand_in.name}
            return {self._without_id(key): self._rewrite(each, key) for key, each in value.items()}
        if isinstance(value, list):
            return [self._rewrite(each, field) for each in value]
        if not isinstance(value, str):
            return value
        if field in NAME_FIELDS and value.lower() in self._names:
            return self.stand_in.name
        return self._without_id(self._in_prose(value) if field in PROSE_FIELDS else value)

    def _without_id(self, text: str) -> str:
        return text.replace(self._user, self.stand_in.id)

    def _in_prose(self, text: str) -> str:
        names = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        pattern = rf"(?<!\w)(?:{names})(?!\w)"
        return re.sub(pattern, self.stand_in.name, text, flags=re.IGNORECASE) if names else text
