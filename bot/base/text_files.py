"""Reading a text file however an editor saved it."""

import gzip
import zlib
from pathlib import Path

from bs4 import UnicodeDammit

from bot.base.problem import Problem
from rules.core.refusal import Refusal

GZIP_HEADER = b"\x1f\x8b"


def decode(data: bytes) -> str:
    """Decode text saved as UTF-8, UTF-16 or Windows-1252, and refuse anything else."""
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = found.unicode_markup or ""
    if text and ("\0" in text or found.contains_replacement_characters):
        raise Refusal("That is not a text file. Save it as plain text (.txt) and try again.")
    return text


def read_text(path: Path) -> str:
    """Read a host's file, gzipped or not, or raise a `Problem` that says why not."""
    try:
        data = path.read_bytes()
        return decode(gzip.decompress(data) if data.startswith(GZIP_HEADER) else data)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Problem(
            f"{path} is damaged or incomplete. If it came in parts, join them in order first."
        ) from error
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.") from error
    except Refusal as error:
        raise Problem(f"{path} is not a text file.") from error
