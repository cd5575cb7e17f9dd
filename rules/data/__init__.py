"""The rules' numbers and texts. Each TOML file is loaded into a record that checks its shape."""

from pathlib import Path
from typing import TypeVar

import msgspec

FOLDER = Path(__file__).parent

T = TypeVar("T")


def load(name: str, shape: type[T]) -> T:
    """Read the TOML file of this name from this folder, as a record of the given type."""
    return msgspec.toml.decode((FOLDER / f"{name}.toml").read_bytes(), type=shape)
