"""The kinds of terrain, by the words that players use for them."""

from collections.abc import Mapping

from rules.base.names import fold
from rules.base.record import Record
from rules.base.refusal import Refusal
from rules.base.words import quoted, series
from rules.model.fire import FIRE, Category

KIND_WORDS = {word: key for key, kind in FIRE.kinds.items() for word in (key, *kind.spellings)}


def kind_of(typed: str) -> str | None:
    """The known kind that these words end in: an old barn is a house."""
    word = fold(typed).rpartition(" ")[2]
    return KIND_WORDS.get(word) or KIND_WORDS.get(word.removesuffix("s"))


def category_of(typed: str, stated: Category | None, offers: Mapping[str, Record]) -> Category:
    if stated:
        return stated
    if kind := kind_of(typed):
        return FIRE.kinds[kind].category
    scores = series((f"{category} ({needs}+)" for category, needs in FIRE.catches.items()), "or")
    raise Refusal(
        f"How readily does {quoted(typed)} burn? Give its category: {scores}. "
        "What cannot burn need not be listed.",
        offers,
    )
