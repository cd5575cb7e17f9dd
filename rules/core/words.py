"""Helpers for writing numbers, plurals and lists, shared by refusals and narration."""

from collections.abc import Iterable


def number(value: float) -> str:
    """Write a number with at most two decimal places and no trailing zeros."""
    return f"{round(value, 2) + 0:g}"  # adding 0 turns -0.0 into 0


def inches(value: float) -> str:
    return f"{number(value)}″"


def halves(value: float) -> str:
    """Write a number to the nearest half, like "13½", "½" or "6"."""
    whole, half = divmod(int(abs(value) * 2 + 0.5), 2)
    sign = "-" if value < 0 and (whole or half) else ""
    return f"{sign}{whole or ''}½" if half else f"{sign}{whole}"


def half_inches(value: float) -> str:
    """Write a distance to the nearest half inch, like 13½″."""
    return f"{halves(value)}″"


def count(amount: int, noun: str, plural: str = "") -> str:
    """Write an amount with its noun, like "1 ship" or "3 ships"."""
    return f"{amount} {noun if amount == 1 else plural or noun + 's'}"


def join_words(words: Iterable[str], last: str = "and", most: int = 20) -> str:
    """Join words as "a, b and c". Any beyond the first `most` are only counted."""
    items = list(words)
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def capitalise(text: str) -> str:
    """Capitalise the first letter and leave the rest unchanged."""
    return text[:1].upper() + text[1:]


def quoted(typed: str) -> str:
    """Put a player's words in quotation marks, shortened to a length that a phone can show."""
    text = " ".join(typed.split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def with_details(text: str, *details: object) -> str:
    """Return the text with its details in brackets, leaving out those that are empty or False."""
    given = ", ".join(str(detail) for detail in details if detail)
    return f"{text} ({given})" if given else text


def sounds_plural(name: str) -> bool:
    """Return whether a name reads as a plural, such as "Orcs", "Spearmen 2" or "B1 crew 1"."""
    word = name.rstrip("0123456789 ").lower()
    return word.endswith(("s", "men", "crew")) and not word.endswith("ss")
