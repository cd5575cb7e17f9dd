"""Reading stored states and events."""

from collections.abc import Callable
from typing import Any, Union

import msgspec

from rules.core.orders import Event
from rules.core.state import State
from rules.kinds import EVENTS

_ANY_EVENT: Any = Union[EVENTS]  # noqa: UP007 (a tuple cannot be joined with |)

read_state: Callable[[bytes | str], State] = msgspec.json.Decoder(State).decode
read_events: Callable[[str], list[Event]] = msgspec.json.Decoder(list[_ANY_EVENT]).decode
