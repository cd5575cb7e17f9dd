"""Reads the line that a player types to describe a shot, declared hits or a fire's hits."""

import re
from difflib import get_close_matches

from rules.combat.fire_hits import FireHits
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.data.core import Cover
from rules.land.declared_hits import UnitHit
from rules.land.shooting import UnitShoot
from rules.parsing.names import fold_name
from rules.parsing.numbers import DICE, NOT_MID_WORD, distance_pattern, read_inches, read_whole

SHOT_EXAMPLE = "14, moved, soft cover, 8 models"
HITS_EXAMPLE = "Fireball 2D6 S4 flaming, no armour, D3 wounds"
FIRE_EXAMPLE = "3 inside, 2 near"
AMOUNT = rf"{NOT_MID_WORD}({DICE}|\d+)"
# A spell's name has none of these words, and nothing spelt nearly like one of the first list.
LONG_HIT_WORDS = ("flaming", "armour", "armor", "strength", "wounds", "ignores", "saves", "hits")
EXACT_HIT_WORDS = ("no", "not", "non", "s", "str", "each", "magical", "nonmagical")
NEARLY = 0.75  # how alike two words are, from 0 to 1, if one is the other misspelt


class Statement:
    """A typed line from which known parts are removed one by one. Any text left over is refused."""

    def __init__(self, typed: str, example: str) -> None:
        self._rest, self._example = fold_name(typed), example

    def take(self, pattern: str) -> str | None:
        """Remove a pattern's match, and return its first matched group or else all of it."""
        if not (found := re.search(pattern, self._rest)):
            return None
        self._rest = f"{self._rest[: found.start()]} ; {self._rest[found.end() :]}"
        return next(filter(None, found.groups()), found[0])

    def require(self, pattern: str, what: str) -> str:
        """Remove and return a pattern's match, or refuse because the line gives no `what`."""
        if not (found := self.take(pattern)):
            raise self.refusal(f"That gives no {what}.")
        return found

    def finish(self) -> None:
        """Refuse if anything but punctuation and filler words is left."""
        if rest := re.sub(r"[,;.]|\b(?:and|at|in|with)\b", " ", self._rest).strip():
            raise self.refusal(f"I cannot place {quoted(rest)}.")

    def refusal(self, what: str) -> Refusal:
        return Refusal(f"{what} Write it like `{self._example}`, less what does not apply.")


def read_shot(unit: int, target: int, typed: str) -> UnitShoot:
    """Return the order for a line like `14, moved, soft cover, 8 models`."""
    line = Statement(typed, SHOT_EXAMPLE)
    line.take(r"\b(?:not moved|did(?: not|n't) move)\b")
    line.take(r"\bno cover\b")
    moved = bool(line.take(r"\bmov(?:ed|ing)\b"))
    cover = line.take(r"\b(soft|hard)(?: cover)?\b")
    covers: dict[str | None, Cover] = {"soft": "soft", "hard": "hard"}
    models = line.take(rf"{NOT_MID_WORD}(\d+) models?\b")
    distance = line.require(
        rf"(?:range:? ?)?{NOT_MID_WORD}({distance_pattern()})", "range in inches"
    )
    line.finish()
    shooters = read_whole(models) if models else None
    return UnitShoot(unit, target, read_inches(distance), None, moved, covers.get(cover), shooters)


def read_hits(target: int, typed: str) -> UnitHit:
    """Return the order for a line like `Fireball 2D6 S4 flaming`."""
    label, rest = _split_label(typed)
    line = Statement(rest, HITS_EXAMPLE)
    line.take(r"\b(?:not |non-?)flaming\b")
    flaming = bool(line.take(r"\bflaming\b"))
    line.take(r"\b(?:not |non-?)magical\b")
    magical = bool(line.take(r"\bmagical\b"))
    no_armour = bool(line.take(r"\b(?:no|ignores?)[ -]armou?r(?: saves?)?\b"))
    strength = line.require(r"(?<![a-z])s(?:tr(?:ength)?)? ?(\d+)(?: hits?)?\b", "Strength")
    wounds = line.take(rf"{AMOUNT} wounds?(?: each)?\b") or "1"
    hits = line.require(rf"{AMOUNT}(?: hits?)?\b", "number of hits")
    line.finish()
    return UnitHit(
        target, hits, read_whole(strength), flaming, no_armour, wounds, label or None, magical
    )


def _split_label(typed: str) -> tuple[str, str]:
    """Return the name of a spell or the like, which may be empty, and the rest of the line.

    Without a colon, the name is the words before the hits, or those after them if they begin with a
    capital. Anything like an instruction stays in the rest, where a misspelling is refused.
    """
    if ":" in typed:
        label, _, rest = typed.rpartition(":")
        return label, rest
    words = typed.split()
    places = [place for place, word in enumerate(words) if _is_like_instruction(word)]
    if not places:
        return "", typed
    start, end = places[0], places[-1] + 1
    if start:
        return " ".join(words[:start]).strip(",;"), " ".join(words[start:])
    if words[end:] and words[end][0].isupper():
        return " ".join(words[end:]).strip("."), " ".join(words[:end])
    return "", typed


def _is_like_instruction(word: str) -> bool:
    return any(
        re.search(r"\d", part)
        or part in EXACT_HIT_WORDS
        or get_close_matches(part, LONG_HIT_WORDS, cutoff=NEARLY)
        for part in re.findall(r"[\w']+", fold_name(word))
    )


def read_fire_hits(unit: int, typed: str) -> FireHits:
    """Return the order for a line like `3 inside, 2 near`."""
    line = Statement(typed, FIRE_EXAMPLE)
    inside = line.take(rf"{NOT_MID_WORD}(\d+) (?:models? )?in(?:side)?\b")
    near = line.take(rf"{NOT_MID_WORD}(\d+) (?:models? )?(?:near|beside)\b")
    if not (inside or near):
        raise line.refusal("Say how many models are inside the fire, or near it.")
    line.finish()
    return FireHits(read_whole(inside or "0"), read_whole(near or "0"), unit=unit)
