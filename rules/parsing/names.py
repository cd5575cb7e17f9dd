"""Finding the thing that a player meant, however it was typed."""

import difflib
import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from rules.core.limits import LIMITS
from rules.core.refusal import Refusal, Remedy
from rules.core.words import quoted, series

T = TypeVar("T")
Names = Callable[[T], Sequence[str]]
# A piece's id. Only a player's typing, or a program's order, gives a name instead.
Ref = int | str

# An autocomplete label is a name, this mark, and details. Some clients send the whole label.
LABEL_MARK = " · "

_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛′ʼ´", "'") | dict.fromkeys("“”„‟″«»", '"') | dict.fromkeys("‐‑‒–—−", "-")
)

# Without a space, 7½ would be normalised to 71/2.
_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞¹²³⁴-⁹])")
_THIN_SPACE = re.compile(r"(?<=\d)[\u2009\u202f](?=\d{3}\b)")  # between thousands
# Letters that Unicode does not take apart into a plain one and an accent.
_STRUCK = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_EMOJI = "\u2190-\u2bff\ufe0f\U0001f000-\U0001faff"
# Invisible characters that make one emoji of several: joiners, and the tags of a region's flag.
EMOJI_GLUE = re.compile(
    f"((?<=[{_EMOJI}])\u200d(?=[{_EMOJI}])|(?<=\U0001f3f4)[\U000e0030-\U000e007a]{{3,6}}\U000e007f)"
)


def plain(text: str) -> str:
    """Undo a phone's typography: curly quotes, dashes, odd spaces, wide digits and fractions."""
    text = _THIN_SPACE.sub(",", _FRACTION.sub(" ", text.translate(_PLAIN)))
    return unicodedata.normalize("NFKC", text).replace("\u2044", "/")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    return " ".join(plain(text).casefold().split())


@lru_cache(maxsize=4096)
def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFD", fold(text).translate(_STRUCK))
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


@lru_cache(maxsize=4096)
def squash(text: str) -> str:
    """Letters and digits only, so that Man'O'War is man o war."""
    return re.sub(r"[\W_]+", "", unaccented(text))


@lru_cache(maxsize=4096)
def _without_the(text: str) -> str:
    return squash(fold(text).removeprefix("the "))


def new_name(typed: str, taken: Iterable[str] = ()) -> str:
    """Tidy a name for a new piece, keeping out the marks that lists and labels rely on."""
    name = " ".join(plain(typed).split()).strip('" ').replace('"', "'")
    if not name or not EMOJI_GLUE.sub("", name).isprintable():
        raise Refusal("A name needs at least one letter, and only characters that can be shown.")
    if len(name) > LIMITS.name_length:
        raise Refusal(f"A name has at most {LIMITS.name_length} characters; that has {len(name)}.")
    if ";" in name or LABEL_MARK.strip() in name:
        raise Refusal("A name cannot contain ; or ·, which separate the items of a list.")
    if fold(name) in map(fold, taken):
        raise Refusal(f"{quoted(name)} is already on the table. Give this one another name.")
    return name


def tidy_label(typed: str | None) -> str | None:
    """A few words of a player's own, to be shown with a result."""
    label = " ".join(plain(typed or "").split())
    if len(label) > LIMITS.name_length or not EMOJI_GLUE.sub("", label).isprintable():
        raise Refusal(f"A label has at most {LIMITS.name_length} characters, which can be shown.")
    return label or None


def first_free(names: Sequence[str], taken: set[str]) -> str:
    suffixes = itertools.chain([""], (f" {number}" for number in itertools.count(2)))
    numbered = (name + suffix for suffix in suffixes for name in names)
    return next(name for name in numbered if fold(name) not in taken)


_STRICTEST_FIRST = (fold, squash, _without_the)


def exact_word(typed: str, words: Iterable[str], names: Names[str]) -> str | None:
    """The first of `exact_matches`, by an index, since a list asks this of its every detail."""
    for key, index in zip(_STRICTEST_FIRST, _indexes(tuple(words), names), strict=True):
        if (wanted := key(typed)) and wanted in index:
            return index[wanted]
    return None


@lru_cache(maxsize=64)
def _indexes(words: tuple[str, ...], names: Names[str]) -> list[dict[str, str]]:
    return [
        {key(name): word for word in reversed(words) for name in names(word)}
        for key in _STRICTEST_FIRST
    ]


def exact_matches(typed: str, among: Sequence[T], names: Names[T]) -> list[T]:
    for key in _STRICTEST_FIRST:
        wanted = key(typed)
        if wanted and (found := [each for each in among if wanted in map(key, names(each))]):
            return found
    return []


def part_matches(typed: str, among: Sequence[T], names: Names[T]) -> list[T]:
    part = unaccented(typed)
    return [each for each in among if part and any(part in unaccented(n) for n in names(each))]


def near_misses(typed: str, among: Sequence[T], names: Names[T]) -> list[str]:
    shown = {fold(name): names(each)[0] for each in among for name in names(each)}
    close = difflib.get_close_matches(fold(typed)[:100], shown, cutoff=0.75)
    return list(dict.fromkeys(shown[name] for name in close))


def find(
    typed: str, among: Iterable[T], names: Names[T], what: str, remedy: Remedy | None = None
) -> T:
    """An exact match wins, and a unique part will do. The first of `names` is the one shown."""
    among = list(among)
    found = exact_matches(typed, among, names) or part_matches(typed, among, names)
    if len(found) == 1:
        return found[0]
    if found:
        choices = series((names(each)[0] for each in found), "or")
        raise Refusal(f"{quoted(typed)} could be {choices}. Say which.")
    missing = f"There is no {what} called {quoted(typed)}."
    if close := near_misses(typed, among, names):
        raise Refusal(f"{missing} Did you mean {series(close, 'or')}?")
    if among:
        raise Refusal(f"{missing} Choose from {series((names(each)[0] for each in among), 'or')}.")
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
