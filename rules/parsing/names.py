"""Normalises typed text, checks new names, and finds the thing that a typed name means."""

import difflib
import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from rules.core.limits import LIMITS
from rules.core.refusal import Refusal, Remedy
from rules.core.words import join_words, quoted

T = TypeVar("T")
# Returns every name that a thing can be found by. The first is the one that is shown.
Names = Callable[[T], Sequence[str]]
# A piece's id, or a name as a player or a program typed it. Buttons and events always hold ids,
# because a name can be part of another name, or pass to a new piece.
Ref = int | str

# An autocomplete label is a name, this mark, and details. Some clients send the whole label.
LABEL_MARK = " · "

_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("‘’‚‛′ʼ´", "'") | dict.fromkeys("“”„‟″«»", '"') | dict.fromkeys("‐‑‒–—−", "-")
)

# Without a space, 7½ would be normalised to 71/2.
_BEFORE_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞¹²³⁴-⁹])")
_THIN_SPACE = re.compile(r"(?<=\d)[\u2009\u202f](?=\d{3}\b)")  # between thousands
# Letters that Unicode does not take apart into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_EMOJI = "\u2190-\u2bff\ufe0f\U0001f000-\U0001faff"
# Invisible characters that make one emoji of several: joiners, and the tags of a region's flag.
EMOJI_GLUE = re.compile(
    f"((?<=[{_EMOJI}])\u200d(?=[{_EMOJI}])|(?<=\U0001f3f4)[\U000e0030-\U000e007a]{{3,6}}\U000e007f)"
)


def plain_text(text: str) -> str:
    """Undo a phone's typography: curly quotes, dashes, odd spaces, wide digits and fractions."""
    text = _THIN_SPACE.sub(",", _BEFORE_FRACTION.sub(" ", text.translate(_PLAIN_PUNCTUATION)))
    return unicodedata.normalize("NFKC", text).replace("\u2044", "/")


@lru_cache(maxsize=4096)
def fold_name(text: str) -> str:
    """Return plain, lower-case text with single spaces, for comparing names."""
    return " ".join(plain_text(text).casefold().split())


@lru_cache(maxsize=4096)
def unaccented(text: str) -> str:
    """Return lower-case text without accents, for comparing names."""
    letters = unicodedata.normalize("NFD", fold_name(text).translate(_PLAIN_LETTERS))
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


@lru_cache(maxsize=4096)
def letters_and_digits(text: str) -> str:
    """Return only the letters and digits, so that "Man'O'War" matches "man o war"."""
    return re.sub(r"[\W_]+", "", unaccented(text))


@lru_cache(maxsize=4096)
def _squash_without_the(text: str) -> str:
    return letters_and_digits(fold_name(text).removeprefix("the "))


def new_name(typed: str, taken: Iterable[str] = (), longest: int = LIMITS.name_length) -> str:
    """Return a tidied name for a new piece. Refuse one that is taken or would break a list."""
    name = " ".join(plain_text(typed).split()).strip('" ').replace('"', "'")
    if not name or not EMOJI_GLUE.sub("", name).isprintable():
        raise Refusal("A name needs at least one letter, and only characters that can be shown.")
    if len(name) > longest:
        raise Refusal(f"A name has at most {longest} characters; that has {len(name)}.")
    if ";" in name or LABEL_MARK.strip() in name:
        raise Refusal("A name cannot contain ; or ·, which separate the items of a list.")
    if fold_name(name) in map(fold_name, taken):
        raise Refusal(f"{quoted(name)} is already on the table. Give this one another name.")
    return name


def tidy_label(typed: str | None) -> str | None:
    """Return a player's tidied label for a result, or None if it is empty."""
    label = " ".join(plain_text(typed or "").split())
    if len(label) > LIMITS.name_length or not EMOJI_GLUE.sub("", label).isprintable():
        raise Refusal(f"A label has at most {LIMITS.name_length} characters, which can be shown.")
    return label or None


def first_free_name(names: Sequence[str], taken: set[str]) -> str:
    """Return the first name that is not `taken`, adding " 2", " 3" and so on if they all are."""
    suffixes = itertools.chain([""], (f" {number}" for number in itertools.count(2)))
    numbered = (name + suffix for suffix in suffixes for name in names)
    return next(name for name in numbered if fold_name(name) not in taken)


# The ways of comparing two names, strictest first.
_NORMALISERS = (fold_name, letters_and_digits, _squash_without_the)


def exact_word(typed: str, words: Iterable[str], names: Names[str]) -> str | None:
    """Return the first word that `exact_matches` would give, or None.

    This uses a cached index, because an army list looks up thousands of details.
    """
    for normalise, index in zip(_NORMALISERS, _indexes(tuple(words), names), strict=True):
        if (wanted := normalise(typed)) and wanted in index:
            return index[wanted]
    return None


@lru_cache(maxsize=64)
def _indexes(words: tuple[str, ...], names: Names[str]) -> list[dict[str, str]]:
    """Return a dictionary from name to word for each normaliser. The earliest word wins."""
    return [
        {normalise(name): word for word in reversed(words) for name in names(word)}
        for normalise in _NORMALISERS
    ]


def exact_matches(typed: str, among: Sequence[T], names: Names[T]) -> list[T]:
    """Return the things whose whole name was typed, by the strictest comparison that finds any."""
    for normalise in _NORMALISERS:
        wanted = normalise(typed)
        if wanted and (found := [item for item in among if wanted in map(normalise, names(item))]):
            return found
    return []


def part_matches(typed: str, among: Sequence[T], names: Names[T]) -> list[T]:
    """Return the things that have the typed text anywhere in a name."""
    part = unaccented(typed)
    return [
        item for item in among if part and any(part in unaccented(name) for name in names(item))
    ]


def near_misses(typed: str, among: Sequence[T], names: Names[T]) -> list[str]:
    """Return the names of up to three things that the typed text may be a misspelling of."""
    shown = {fold_name(name): names(item)[0] for item in among for name in names(item)}
    close = difflib.get_close_matches(fold_name(typed)[:100], shown, cutoff=0.75)
    return list(dict.fromkeys(shown[name] for name in close))


def find(
    typed: str, among: Iterable[T], names: Names[T], what: str, remedy: Remedy | None = None
) -> T:
    """Return the one thing that the typed text names, or refuse with suggestions.

    A whole name wins, and otherwise part of a name will do if only one thing has it. `what` is the
    noun for the refusal, such as "ship".
    """
    among = list(among)
    found = exact_matches(typed, among, names) or part_matches(typed, among, names)
    if len(found) == 1:
        return found[0]
    if found:
        choices = join_words((names(item)[0] for item in found), "or")
        raise Refusal(f"{quoted(typed)} could be {choices}. Say which.")
    missing = f"There is no {what} called {quoted(typed)}."
    if close := near_misses(typed, among, names):
        raise Refusal(f"{missing} Did you mean {join_words(close, 'or')}?")
    if among:
        raise Refusal(
            f"{missing} Choose from {join_words((names(item)[0] for item in among), 'or')}."
        )
    raise Refusal(missing, remedy=remedy)


def find_key(typed: str, aliases: Mapping[str, Sequence[str]], what: str) -> str:
    """Find a key of a data table by itself or by one of its other spellings."""
    return find(typed, aliases, lambda key: (key, *aliases[key]), what)


def find_by_ref(
    ref: Ref, pieces: Mapping[int, T], names: Names[T], what: str, remedy: Remedy | None = None
) -> T:
    """Find a piece by its id, or else by what a player typed."""
    if isinstance(ref, str):
        return find(ref, pieces.values(), names, what, remedy)
    if ref not in pieces:
        raise Refusal(f"That {what} is no longer on the table.")
    return pieces[ref]
