"""Reading stored states and events."""

from collections.abc import Callable
from typing import Any, Union

import msgspec

from bot.store.format_1 import upgrade_state
from rules import Event, State
from rules.kinds import EVENTS

_ANY_EVENT: Any = Union[EVENTS]  # noqa: UP007 (a tuple cannot be joined with |)

_read_state = msgspec.json.Decoder(State).decode
read_events: Callable[[str], list[Event]] = msgspec.json.Decoder(list[_ANY_EVENT]).decode


def read_state(text: str) -> State:
    try:
        return _read_state(text)
    except msgspec.ValidationError:
        return upgrade_state(text)
