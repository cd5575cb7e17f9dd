"""Files to send that may be too big to hold in memory."""

import io
import os
import tempfile
import weakref
from pathlib import Path
from typing import BinaryIO


class Spool:
    """A temporary file, which only its owner can read, deleted once nothing refers to it."""

    def __init__(self) -> None:
        handle, name = tempfile.mkstemp(prefix="weathergage-")
        os.close(handle)
        self.path = Path(name)
        weakref.finalize(self, self.path.unlink, missing_ok=True)

    def append(self, data: bytes) -> None:
        with self.path.open("ab") as file:
            file.write(data)

    def __len__(self) -> int:
        return self.path.stat().st_size

    def __bytes__(self) -> bytes:
        return self.path.read_bytes()


Content = bytes | Spool


def open_content(content: Content) -> BinaryIO:
    """Open a file's content for reading, whether it is in memory or on disk."""
    return io.BytesIO(content) if isinstance(content, bytes) else content.path.open("rb")
