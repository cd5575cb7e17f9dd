"""Where a name that is not in quotes ends, in a fleet list, and what it may not hold."""

import difflib
import re
from collections.abc import Collection

from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.data.warship import WARSHIP
from rules.parsing.names import fold
from rules.parsing.numbers import APART, COMMALESS, NUMBER, PRICE, search_figure
from rules.sea.typed_guns import FACING_WORDS

HULL_WORDS = [word for name, hull in WARSHIP.hulls.items() for word in (name, *hull.spellings)]
_HULL_PATTERNS = (r"\W{0,2}".join(re.findall("[a-z]+", word)) for word in HULL_WORDS)
HULL = re.compile(rf"\b(?:{'|'.join(_HULL_PATTERNS)})\b", re.I)
LEADERSHIP = re.compile(rf"\b(?:captain )?(?:ld|leadership)[ :.]*(-?{COMMALESS})", re.I)
# These can only be about a ship, wherever they stand.
FITTING = re.compile(
    rf"\b(?:no (?:guns|sails?)\b|unarmed\b|guns:|squad(?: of)?:? {NUMBER}|gun \d\d? crew)"
    r"|(?:^iron[- ]?clad|\b(?-i:iron[- ]?clad))(?= ?(?:$|[,:]))"  # Old Ironclad is a name
    rf"|{LEADERSHIP.pattern}",
    re.I,
)
_FACING = rf"(?:(?:{'|'.join(FACING_WORDS)}) )?"
COUNTED = re.compile(
    rf"{APART}(?:{NUMBER} ?[x×]?|[x×]\d+) ?{_FACING}(?:flaming )?(?P<what>[^\W\d]+)", re.I
)
# What is left of a price, a Leadership or a count that could not be read.
LEFT_OVER = re.compile(
    r"\d+[.,']\d{3}|\d+[,/]\d+|\d'$|\d ?(?:pts?|points)\b|\b(?:pts|points) ?\d+"
    r"|\b(?i:ld) ?(?:=|[dD]\d).*|(?<= )(?:no|has|of|without|w/?)(?: guns)?$"
)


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
        re.search(r"(?<= )No (?:Guns|Sails)$", text),
        None if text.islower() and not (bare and text[bare.end() :].strip()) else bare,
    )
    return min((each.start() for each in starts if each), default=None)


def split_name(text: str, machines: Collection[str]) -> tuple[str, str]:
    mark = next(re.finditer(r"[:(|]|(?<!\d),|,(?!\d{3})| - | (?:armed )?with |$", text, re.I))
    guns = guns_start(text[: mark.start()], machines)
    if guns is None or (mark[0] == ":" and not _is_stated(text[guns : mark.start()])):
        return text[: mark.start()].strip(), text[mark.start() :]
    return text[:guns].rstrip(" [{/=+-"), text[guns:]


def _is_stated(text: str) -> bool:
    """Before a colon, words like Loose cannon are still the name, and these are not."""
    return bool(re.search(r"\d", text) or FITTING.match(text))


def check_ship_name(name: str, machines: Collection[str]) -> None:
    if re.search(rf"^{NUMBER} ?x?$|\b[x×] ?\d+$", name, re.I) and not name.istitle():
        raise Refusal("Give each ship a line and a name of its own.")
    if any(hull[0].islower() and name[hull.end() :] for hull in HULL.finditer(name)):
        raise Refusal("That may be two ships. Give each a line, or put the name in double quotes.")
    check_name(name, machines)


def check_name(name: str, machines: Collection[str]) -> None:
    start = guns_start(name, machines)
    unread = name[start:] if start is not None and _is_stated(name[start:]) else None
    if unread := unread or next(iter(LEFT_OVER.findall(name)), None):
        raise Refusal(
            f"I cannot place {quoted(unread)}. The name comes first, commas part the rest, and a "
            "price ends in `pts`. If it is part of the name, put the name in double quotes."
        )


def take_prices(text: str) -> tuple[str, list[str]]:
    """The text without its prices or the dots that lead to them, and their figures."""
    prices = []

    def take(price: re.Match[str]) -> str:
        if not search_figure(PRICE, price[0]):
            return price[0]
        prices.append(price["points"])
        return " "

    return PRICE.sub(take, re.sub(r"(?:(?<!\.)\.{2,}|(?<=[^\W\d])-)(?=\d+ ?p)", " ", text)), prices
