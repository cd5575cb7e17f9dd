"""Telling a roll's label from an instruction that was not understood."""

import difflib
import re
import unicodedata

from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.parsing.names import plain

EXAMPLES = "Try `2d6`, `d3+1`, `10d6 4+`, `10d6 3+ 4+ save 5+`, `2d6 ld 8` or `artillery scatter`."

_INSTRUCTION = re.compile(
    r"[\d+*×/÷<>=≤≥%^]|^-\w|^[a-z]$|^(?:or|and)\b"
    r"|\b(?:r+|ro|ra|ir|ie|e|k[hl]?|d[hl]|kep|dorp|adv|dis"
    r"|re[- ]?rol\w*|keep|drop|high(?! el[fv])|low|best|worst|each|total|sum|plus|minus|times"
    r"|twice|half|halve"
    r"|double|min|max|fails?|ones?|twos?|threes?|fours?|fives?|six|seven|eight|nine|ten)\b",
    re.I,
)
_MISSPELT = (
    *("reroll", "explode", "exploding", "highest", "lowest", "discard", "advantage", "sixes"),
    *("total", "repeat", "artillery", "scatter", "poisoned", "killing"),
)
_STEP_NAMES = ("hits", "wounds", "save", "ward", "armour")


def split_comment(typed: str) -> tuple[str, str]:
    """The tidied roll, and the free text after its `!` or `#`."""
    roll, mark, comment = (*re.split("([!#！＃])", typed, maxsplit=1), "", "")[:3]
    # Tidying would make 2d6² into 2d62.
    if odd := next((c for c in roll if unicodedata.category(c) == "No"), None):
        raise Refusal(f"A roll takes plain whole numbers, and {quoted(odd)} is not one.")
    roll = plain(roll)
    touching = re.search(r"[dw] ?[0-9]+( *)$", roll, re.I) if plain(mark) == "!" else None
    if touching and (not touching[1] or re.match(r"\s*$|[!<>=\d]|p$", comment)):
        raise Refusal(
            "I do not roll exploding dice, which `!` means to some bots. For a label, put a space "
            "on each side: `3d6 ! bows`."
        )
    return " ".join(roll.split()), " ".join(comment.split())


def check_label(words: str, chained: bool) -> None:
    """In a chain, the name of a step is an instruction too."""
    known = (*_MISSPELT, *(_STEP_NAMES if chained else ()))
    if _INSTRUCTION.search(words) or any(
        difflib.get_close_matches(word, known, cutoff=0.8 if len(word) > 4 else 0.75)
        for word in re.findall(r"\w{3,}", words.lower())
    ):
        raise unplaced(words)


def unplaced(words: str) -> Refusal:
    return Refusal(
        f"I cannot place {quoted(words)} in that roll. If it is a label, put `#` before it. "
        f"{EXAMPLES}"
    )
