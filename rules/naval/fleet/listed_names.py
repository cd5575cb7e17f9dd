"""Where a name that is not in quotes ends, in a fleet list, and what it may not hold."""

import difflib
import re
from collections.abc import Collection

from rules.base.names import fold
from rules.base.numbers import (
    APART,
    COMMALESS,
    NUMBER,
    search_figure,
)
from rules.base.refusal import Refusal
from rules.base.words import quoted
from rules.model.warship import WARSHIP

HULL_WORDS = [word for name, hull in WARSHIP.hulls.items() for word in (name, *hull.spellings)]
_HULL_PATTERNS = (r"\W{0,2}".join(re.findall("[a-z]+", word)) for word in HULL_WORDS)
HULL = re.compile(rf"\b(?:{'|'.join(_HULL_PATTERNS)})\b", re.I)
LEADERSHIP = re.compile(rf"\b(?:captain )?(?:ld|leadership)[ :.]*(-?{COMMALESS})", re.I)
# These can only be about a ship, wherever they stand.
FITTING = re.compile(
    rf"\b(?:no (?:guns|sails?)\b|unarmed\b|guns:|squad(?: of)?:? {NUMBER}|gun \d\d? crew)"
    rf"|{LEADERSHIP.pattern}",
    re.I,
)
COUNTED = re.compile(rf"{APART}(?:{NUMBER} ?x?|x\d+) ?(?:flaming )?(?P<what>[^\W\d]+)", re.I)


def guns_start(text: str, machines: Collection[str]) -> int | None:
    """Where a ship's name must have ended. Loose Cannon is a name, but Wren cannon is not."""
    firsts = [*dict.fromkeys(name.split()[0] for name in machines), "guns"]
    counted = (
        found
        for found in COUNTED.finditer(text)
        if (re.search(r"\d", found[0]) or not found[0].istitle())
        and difflib.get_close_matches(fold(found["what"])[:20], firsts, cutoff=0.8)
    )
    bare = re.search(
        rf"(?<= )(?:an? )?(?:flaming )?(?:{'|'.join(map(re.escape, machines))})s?\b", text
    )
    starts = (
        next(counted, None),
        search_figure(FITTING, text),
        None if text.islower() and not (bare and text[bare.end() :].strip()) else bare,
    )
    return min((each.start() for each in starts if each), default=None)


def split_name(text: str, machines: Collection[str]) -> tuple[str, str]:
    mark = next(re.finditer(r"[:(|]|(?<!\d),|,(?!\d{3})| - | (?:armed )?with |$", text, re.I))
    guns = guns_start(text[: mark.start()], machines)
    end = mark.start() if guns is None else guns
    return text[:end].strip(), text[end:]


def check_name(name: str) -> None:
    if re.search(rf"^{NUMBER} ?x?$|\b[x×] ?\d+$", name, re.I) and not name.istitle():
        raise Refusal("Give each ship a line and a name of its own.")
    if figure := re.search(r"\d+[.,]\d{3}|\d+[,/]\d+", name):
        raise Refusal(
            f"I cannot place {quoted(figure[0])}. A price ends in `pts`, and a name with a figure "
            "in it goes in double quotes."
        )
