"""Reading a text file however an editor saved it."""

from pathlib import Path

from charset_normalizer import from_bytes

from bot.base.problem import Problem
from rules import Refusal


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows' Western."""
    found = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if found is None or "\0" in str(found):
        raise Refusal("That is not a text file. Save it as plain text (.txt) and try again.")
    return str(found)


def read_text(path: Path) -> str:
    """Read a file named on the command line, or raise a `Problem` that says why not."""
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.") from error
    except Refusal as error:
        raise Problem(f"{path} is not a text file.") from error
