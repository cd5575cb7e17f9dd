"""Cleans a list's names and notes, and makes the names unique in the game. None is refused."""

import re
from collections.abc import Iterable, Sequence

from rules.armies.listing import ListedUnit, Listing
from rules.core.limits import LIMITS
from rules.core.pieces import Side, enemy_of
from rules.core.state import State
from rules.core.units import Unit
from rules.parsing.names import EMOJI_GLUE, fold_name, plain_text
from rules.record import replace
from rules.units.typed_lists import free_name, with_side, without_side
from rules.units.vocabulary import LONGEST_NAME

LONGEST_REMARK = 120  # a guess, or a line that was passed over
DANGLING_WORDS = re.compile(r"(?:,? (?:of|the|and|with|on|in|a|an|&))+$", re.I)
# The bot uses these characters to quote names, separate items and set off commands.
_RESERVED_PUNCTUATION = str.maketrans({'"': "'", "`": "'", ";": ",", "·": "-"})


def _printable(text: str) -> str:
    """Return text on one line, without invisible characters other than the joiners inside emoji."""
    parts = EMOJI_GLUE.split(" ".join(text.split()))
    parts[::2] = ("".join(filter(str.isprintable, part)) for part in parts[::2])
    return " ".join("".join(parts).split())


def _clean_text(typed: str, longest: int) -> str:
    """Return printable text without the bot's own punctuation, cut to length."""
    text = plain_text(typed).translate(_RESERVED_PUNCTUATION).replace("...", "…")
    return _cut(_printable(text), longest)


def _cut(text: str, longest: int) -> str:
    """Cut the text at the end of a word, unless that would lose most of it."""
    if len(text) <= longest:
        return text
    words = text[: longest + 1].rpartition(" ")[0]
    return (words if len(words) > longest // 2 else text[:longest]).rstrip(" ,:(-\u200d")


def _clean_name(typed: str) -> str:
    """Return a name that fits. One that is cut short does not end in a word like "of"."""
    name = _clean_text(typed, LIMITS.name_length)
    was_cut = name != _clean_text(typed, LONGEST_REMARK)
    return (DANGLING_WORDS.sub("", name) if was_cut else name) or "Unit"


def _clean_all(typed: Iterable[str], longest: int) -> tuple[str, ...]:
    """Clean each text and drop repeats. If there are too many, end with a count of the rest."""
    kept = tuple(dict.fromkeys(filter(None, (_clean_text(text, longest) for text in typed))))
    room = LIMITS.notes - 1
    return kept if len(kept) <= LIMITS.notes else (*kept[:room], f"{len(kept) - room} more")


def clean_listing(listing: Listing) -> Listing:
    """Return a copy of the listing that is safe to show and small enough to store."""

    def clean_unit(listed: ListedUnit) -> ListedUnit:
        spec = replace(
            listed.spec,
            joined=listed.spec.joined and _clean_name(listed.spec.joined),
            weapon=listed.spec.weapon and _clean_text(listed.spec.weapon, LIMITS.name_length),
            notes=_clean_all(listed.spec.notes or (), LIMITS.note_length) or None,
        )
        return ListedUnit(
            _clean_name(listed.name), spec, _clean_all(listed.guesses, LONGEST_REMARK)
        )

    return replace(
        listing,
        units=tuple(map(clean_unit, listing.units)),
        skipped=_clean_all(listing.skipped, LONGEST_REMARK),
        mismatches=_clean_all(listing.mismatches, LONGEST_REMARK),
    )


def short_name(name: str) -> str:
    """Return a name from a list as one short line of printable text."""
    text = _printable(plain_text(name[:LONGEST_NAME])).strip("*: ")
    return text if len(text) <= LIMITS.note_length else text[: LIMITS.note_length - 1] + "…"


def unnumbered(name: str) -> str:
    """Return a name without its final number, so that "Archers 2" gives "Archers"."""
    return re.sub(r" \d{1,3}$", "", name)


def _enemy_names(state: State, side: Side) -> set[str]:
    return {
        fold_name(unnumbered(unit.name))
        for unit in state.units.values()
        if unit.side == enemy_of(side)
    }


def unique_names(state: State, side: Side, listed: Sequence[str]) -> list[str]:
    """Return a free name for each unit: Archers 2 for a repeat, or Blue Archers if Red has some."""
    enemy_names = _enemy_names(state, side)
    wanted = [
        _cut(with_side(name, side), LIMITS.name_length)
        if fold_name(unnumbered(name)) in enemy_names
        else name
        for name in listed
    ]
    taken = {fold_name(unit.name) for unit in state.units.values()}
    reserved = set(map(fold_name, wanted))
    names = []
    for name in wanted:
        # A number must not take a name that another unit in this list wants.
        unavailable = taken | (reserved - {fold_name(name)})
        free = free_name(name, unnumbered(name), unavailable, _cut)
        taken.add(fold_name(free))
        names.append(free)
    return names


def listed_name(state: State, unit: Unit) -> str:
    """Return a unit's name without the side that was added to tell it from an enemy's."""
    enemy_names = _enemy_names(state, unit.side)
    return without_side(
        unit.name, unit.side, lambda name: fold_name(unnumbered(name)) in enemy_names
    )
