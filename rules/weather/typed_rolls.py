"""Reads a table of D6 or D66 results as people write one, and finds missing and doubled rolls."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from rules.core.refusal import Refusal
from rules.core.words import join_words, quoted
from rules.parsing.names import fold_name

Die = Sequence[int]  # every roll that it can give, lowest first
Row = tuple[str, str]  # the rolls as they were written, and their result

_DASH = r" ?(?:[-―~﹘]+|\.{2,3}|to) ?"
_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9})|(\+))?")


def rolls_text(rolls: Iterable[int], die: Die) -> str:
    """Write some of a die's rolls as ranges, like "11–13 and 66"."""
    runs = [list(run) for is_in, run in groupby(die, set(rolls).__contains__) if is_in]
    return join_words(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def rows_of(table: Mapping[str, object]) -> list[Row]:
    """Return a table's rows, whichever side of the equals sign each has its rolls on."""
    return [
        (key, str(value)) if _ranges(key) else (_as_text(value), key)
        for key, value in table.items()
    ]


def gives_highest_rolls(table: Mapping[str, object]) -> bool:
    """Return whether every row is a result and one number, as in the built-in tables."""
    return all(
        not _ranges(key) and not isinstance(value, list) and str(value).isdecimal()
        for key, value in table.items()
    )


def read_rolls(typed: str, die: Die) -> list[int]:
    """Return the rolls that text like "11-16, 21" covers, or refuse one that the die lacks."""
    if not (ranges := _ranges(typed)):
        example = f'{die[0]} or "{die[0]}-{die[2]}"'
        raise Refusal(f"{quoted(typed)} is not a roll or a range of rolls, like {example}.")
    rolls: list[int] = []
    for found in ranges:
        low, high = int(found[1]), die[-1] if found[3] else int(found[2] or found[1])
        if impossible := [str(roll) for roll in dict.fromkeys((low, high)) if roll not in die]:
            why = ", since each of its two digits is from 1 to 6" if len(die) > 6 else ""
            raise Refusal(f"a D{die[-1]} cannot roll {join_words(impossible, 'or')}{why}.")
        if low > high:
            raise Refusal(f"write {low}-{high} with the lower roll first.")
        rolls += (roll for roll in die if low <= roll <= high)
    return rolls


def up_to_highest(results: Mapping[int, list[str]], die: Die) -> dict[int, list[str]]:
    """Give each roll that has no result the result of the next higher roll that has one."""
    return {
        roll: results.get(roll) or results[min(higher)][:1]
        for roll in die
        if (higher := [each for each in results if each >= roll])
    }


def missing_rolls_fault(results: Mapping[int, list[str]], die: Die) -> str | None:
    """Return a sentence that names the rolls with no result, or None if there are none."""
    missing = [roll for roll in die if roll not in results]
    verb = "are" if missing[1:] else "is"
    return f"{rolls_text(missing, die)} {verb} missing." if missing else None


def doubled_rolls_fault(results: Mapping[int, list[str]], die: Die) -> str | None:
    """Return a sentence that names the rolls with several results, or None if there are none."""
    doubled = {roll: names for roll, names in results.items() if names[1:]}
    names = dict.fromkeys(quoted(name) for each in doubled.values() for name in each)
    verb = "are" if len(doubled) > 1 else "is"
    by = join_words(names, most=4)
    return f"{rolls_text(doubled, die)} {verb} doubled, by {by}." if doubled else None


def _as_text(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _ranges(typed: str) -> list[re.Match[str]]:
    """Return a match for each roll or range in the text, or none if it has anything else."""
    parts = re.split(r"(?:[,; ]|and|or)+", re.sub(_DASH, "-", fold_name(typed)))
    found = [match for part in parts if (match := _RANGE.fullmatch(part))]
    return found if len(found) == len(parts) else []
