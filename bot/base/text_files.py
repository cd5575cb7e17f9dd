"""Reading a text file however an editor saved it."""

import codecs
from pathlib import Path

from bot.base.problem import Problem
from rules import Refusal


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a mark, or else Windows' own. Lines end in \\n."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text.rstrip("\0"):
            return "\n".join(text.rstrip("\0\x1a").replace("\ufeff", "").splitlines())
    raise Refusal("That is not a text file. Save it as plain text (.txt) and try again.")


def read_text(path: Path) -> str:
    """Read a file named on the command line, or raise a `Problem` that says why not."""
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.") from error
    except Refusal as error:
        raise Problem(f"{path} is not a text file.") from error
