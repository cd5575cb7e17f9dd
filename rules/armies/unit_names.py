"""Names and notes from a list, made fit for the table. None is ever refused."""

import re
from collections.abc import Iterable, Sequence

from rules.armies.listing import ListedUnit, Listing
from rules.core.limits import LIMITS
from rules.core.pieces import Side, enemy_of
from rules.core.state import State
from rules.core.units import Unit
from rules.parsing.names import EMOJI_GLUE, fold, plain
from rules.record import replace

LONGEST_REMARK = 120  # a guess, or a line that was passed over
# These marks quote a name, part a list's items or a label's, or set off a command.
_MARKS = str.maketrans({'"': "'", "`": "'", ";": ",", "·": "-"})


def clean(typed: str, longest: int) -> str:
    parts = EMOJI_GLUE.split(" ".join(plain(typed).translate(_MARKS).replace("...", "…").split()))
    parts[::2] = ("".join(filter(str.isprintable, part)) for part in parts[::2])
    return _cut(" ".join("".join(parts).split()), longest)


def _cut(text: str, longest: int) -> str:
    """At the end of a word, unless that would lose most of it."""
    if len(text) <= longest:
        return text
    words = text[: longest + 1].rpartition(" ")[0]
    return (words if len(words) > longest // 2 else text[:longest]).rstrip(" ,:(-\u200d")


def _clean_name(typed: str) -> str:
    return clean(typed, LIMITS.name_length) or "Unit"


def _clean_all(typed: Iterable[str], longest: int) -> tuple[str, ...]:
    kept = tuple(dict.fromkeys(filter(None, (clean(each, longest) for each in typed))))
    room = LIMITS.notes - 1
    return kept if len(kept) <= LIMITS.notes else (*kept[:room], f"{len(kept) - room} more")


def cleaned(listing: Listing) -> Listing:
    """A listing that is safe to show, and small enough to keep."""

    def unit(listed: ListedUnit) -> ListedUnit:
        spec = replace(
            listed.spec,
            joined=listed.spec.joined and _clean_name(listed.spec.joined),
            weapon=listed.spec.weapon and clean(listed.spec.weapon, LIMITS.name_length),
            notes=_clean_all(listed.spec.notes or (), LIMITS.note_length) or None,
        )
        return ListedUnit(
            _clean_name(listed.name), spec, _clean_all(listed.guesses, LONGEST_REMARK)
        )

    return Listing(tuple(map(unit, listing.units)), _clean_all(listing.skipped, LONGEST_REMARK))


def unnumbered(name: str) -> str:
    return re.sub(r" \d{1,3}$", "", name)


def _enemy_names(state: State, side: Side) -> set[str]:
    return {fold(unnumbered(u.name)) for u in state.units.values() if u.side == enemy_of(side)}


def table_names(state: State, side: Side, listed: Sequence[str]) -> list[str]:
    """A free name for each: Archers and Archers 2, or Blue Archers where Red has some already."""
    theirs = _enemy_names(state, side)
    wanted = [
        _cut(f"{side} {name}", LIMITS.name_length) if fold(unnumbered(name)) in theirs else name
        for name in listed
    ]
    taken, reserved = {fold(unit.name) for unit in state.units.values()}, set(map(fold, wanted))
    names = []
    for name in wanted:
        free, number = name, 1
        while fold(free) in taken or (free != name and fold(free) in reserved):
            number += 1
            free = f"{_cut(unnumbered(name), LIMITS.name_length - len(f' {number}'))} {number}"
        taken.add(fold(free))
        names.append(free)
    return names


def listed_name(state: State, unit: Unit) -> str:
    """Its name without the side that told it from the enemy's."""
    bare = unit.name.removeprefix(f"{unit.side} ")
    return bare if fold(unnumbered(bare)) in _enemy_names(state, unit.side) else unit.name
