"""Encodes a state for the database as compressed JSON, and decodes states and events."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, Union

import msgspec

from rules.all_orders_and_events import EVENTS
from rules.core.orders import Event
from rules.core.state import State

_ANY_EVENT: Any = Union[EVENTS]  # noqa: UP007 (a tuple cannot be joined with |)
read_state: Callable[[bytes | str], State] = msgspec.json.Decoder(State).decode
read_events: Callable[[str], list[Event]] = msgspec.json.Decoder(list[_ANY_EVENT]).decode
LEVEL = 2  # higher ones cost an order more time than they save it space
MEMORY_LEVEL = 4  # zlib's usual tables are far larger than a state, and are cleared for each
# zlib's preset dictionary, which halves a state. Without it a harbour state is just over half
# a database page, and so takes a whole one. No stored game can be read if it is edited.
DICTIONARY = Path(__file__).with_name("typical_state.json").read_bytes()
PRIMED = zlib.compressobj(LEVEL, memLevel=MEMORY_LEVEL, zdict=DICTIONARY)


def compress(text: bytes) -> bytes:
    packer = PRIMED.copy()
    return packer.compress(text) + packer.flush()


def decompress(packed: bytes) -> bytes:
    return zlib.decompressobj(zdict=DICTIONARY).decompress(packed)


def pack_state(state: State) -> bytes:
    """Encode a state. Equal states give equal bytes, so the database can skip a repeat."""
    return compress(msgspec.json.encode(state))


def unpack_state(packed: bytes) -> State:
    return read_state(decompress(packed))
