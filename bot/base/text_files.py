"""Reading a text file however an editor saved it."""

import gzip
import zlib
from pathlib import Path

from bs4 import UnicodeDammit

from bot.base.problem import Problem
from rules.core.refusal import Refusal

GZIP_HEADER = b"\x1f\x8b"
ENCODINGS = ("utf-8", "utf-16le", "utf-16be", "windows-1252")
EMPTY_UTF_16 = "ÿþ"  # how the library reads a byte order mark with nothing after it


def decode(data: bytes) -> str:
    """Decode text saved as UTF-8, UTF-16 or Windows-1252, and refuse anything else."""
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = (found.unicode_markup or "").removeprefix(EMPTY_UTF_16)
    is_known = found.original_encoding in ENCODINGS and not found.contains_replacement_characters
    if text and ("\0" in text or not is_known):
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
