"""Which lines of a fleet list are entries, which belong to the one above, and which are titles."""

import re
from collections.abc import Collection, Sequence

from rules.parsing.lists import Line
from rules.parsing.names import fold, near_misses
from rules.parsing.numbers import PRICE
from rules.sea.fleets.typed_fleets import BATTERIES, ONE_BATTERY, QUOTED, defined, is_definition
from rules.sea.fleets.typed_fleets_listed_names import FITTING, HULL, HULL_WORDS, guns_start

_FORCE = r"(?:fleet|squadron|flotilla|armada|navy|list|total)\b"
TOTAL = re.compile(r"totals?:", re.I)
HEADING = re.compile(rf"\b{_FORCE}", re.I)
# "Frigate Squadron" is a title, where "frigate Fleet Street" is a ship.
HULL_IN_TITLE = re.compile(rf"{HULL.pattern} {_FORCE}(?= of\b|\W*$)", re.I)


def gather(lines: Sequence[Line], machines: Collection[str]) -> tuple[list[Line], list[str]]:
    """A line for each entry, with what is bulleted under it; and the headings and comments."""
    entries, skipped, afloat = list[Line](), list[str](), False
    machines = [*machines, *(found["name"] for line in lines if (found := defined(line.text)))]
    for line in lines:
        if not line.is_comment and afloat and _belongs_above(line.text, machines):
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text}, {line.text}")
        elif line.is_comment or _is_heading(line.text, machines, before_ships=not afloat):
            skipped.append(line.text)
        else:
            entries.append(line)
            afloat |= not is_definition(line.text)
    return entries, skipped


def _belongs_above(line: str, machines: Collection[str]) -> bool:
    if _is_entry(line) or PRICE.fullmatch(line) or TOTAL.match(line):
        return False
    named = re.sub(r"^(?:\w+: ?|flaming |an? )+", "", fold(line))
    return bool(FITTING.match(line)) or (
        not HULL.search(line)
        and (guns_start(named, machines) == 0 or named.startswith(tuple(machines)))
    )


def _is_entry(line: str) -> bool:
    return bool(is_definition(line) or BATTERIES.fullmatch(line) or ONE_BATTERY.fullmatch(line))


def _is_heading(line: str, machines: Collection[str], before_ships: bool) -> bool:
    """A title or a total. Anything that may be a ship, even misspelt, is neither."""
    if TOTAL.match(line):
        return True
    unpriced = PRICE.sub("", line)
    if _is_entry(line) or guns_start(unpriced, machines) is not None:
        return False
    if HULL.search(line):
        return before_ships and bool(HULL_IN_TITLE.search(unpriced)) and not QUOTED.search(line)
    if HEADING.search(line) and not QUOTED.search(line):
        return True
    words = re.findall(r"[\w']+", line)
    misspelt = any(near_misses(word, HULL_WORDS, lambda each: (each,)) for word in words[:20])
    return not misspelt and (before_ships or bool(PRICE.fullmatch(line)))
