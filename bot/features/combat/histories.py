"""Writes what a ship or a unit has done in its campaign."""

from collections.abc import Iterator

from rules.core.pieces import History
from rules.core.words import count, join_words

MOST_NAMES = 8


def history_lines(history: History) -> Iterator[str]:
    """Yield a line about a piece's earlier battles and its kills, if it has had any."""
    kills = join_words((name for _, name in history.destroyed), most=MOST_NAMES)
    parts = (
        "a veteran" if history.is_veteran else "",
        "taken as a prize" if history.is_prize else "",
        count(history.battles, "earlier battle") if history.battles else "",
        f"has destroyed or taken {kills}" if kills else "",
    )
    if any(parts):
        yield f"History: {'; '.join(filter(None, parts))}."
