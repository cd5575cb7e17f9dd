"""Reading stored states and events."""

from functools import cache
from typing import Any, Union

import msgspec

from bot.protocol.history import kinds_of
from rules import Event, State

read_state = msgspec.json.Decoder(State).decode


def read_events(text: str) -> list[Event]:
    events: list[Event] = _event_decoder().decode(text)
    return events


@cache
def _event_decoder() -> msgspec.json.Decoder[Any]:
    any_event: Any = Union[tuple(kinds_of(Event))]  # noqa: UP007
    return msgspec.json.Decoder(list[any_event])
