"""The kinds of terrain, by the words that players use for them."""

import difflib
from collections.abc import Mapping

from rules.core.refusal import Refusal
from rules.core.words import quoted, series
from rules.data.fire import FIRE, Category, Fuel
from rules.parsing.names import fold
from rules.record import Record

KIND_WORDS = {word: key for key, kind in FIRE.kinds.items() for word in (key, *kind.spellings)}
FUEL_WORDS = {w: key for w, key in KIND_WORDS.items() if FIRE.kinds[key].category != "fireproof"}


def kind_of(typed: str, burns: bool = False) -> str | None:
    """The known kind that these words end in: an old barn is a house.

    Of a piece that `burns`, a word like hill or river is only part of the name.
    """
    word, known = fold(typed).rpartition(" ")[2], FUEL_WORDS if burns else KIND_WORDS
    return known.get(word) or known.get(word.removesuffix("s"))


def _check_spelling(typed: str, has_category: bool) -> None:
    """Or "huose Mill" would be a house of that name, since a mill is a house."""
    first, _, rest = fold(typed).partition(" ")
    if kind_of(first) or first in FIRE.no_slips or (has_category and not rest):
        return
    # The names of fireproof kinds are too near too many others: Wallace, Walter, Hills.
    if close := difflib.get_close_matches(first[:20], set(FUEL_WORDS.values()), 1, cutoff=0.8):
        meant = " ".join((close[0], *typed.split()[1:]))
        raise Refusal(
            f"I know no terrain {quoted(first)}. Did you mean {quoted(meant)}? If that word is "
            "part of a name, put the kind before it."
        )


def category_of(typed: str, stated: Category | None, offers: Mapping[str, Record]) -> Fuel:
    _check_spelling(typed, bool(stated))
    if stated:
        return stated
    if kind := kind_of(typed):
        return FIRE.kinds[kind].category
    scores = series((f"{category} ({needs}+)" for category, needs in FIRE.catches.items()), "or")
    raise Refusal(
        f"How readily does {quoted(typed)} burn? Give its category: {scores}. "
        "A hill, wall, rocks, ruins or water never burns.",
        offers,
    )
