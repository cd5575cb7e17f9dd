"""Reading and writing a ship's guns as players type them."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from rules.core.limits import LIMITS, check_number
from rules.core.pieces import FACINGS, Facing, Gun
from rules.core.refusal import Refusal, Remedy
from rules.core.words import quoted
from rules.data.core import Machine
from rules.parsing.names import exact_matches, find, fold_name
from rules.parsing.numbers import NUMBER, read_whole

EXAMPLE = "`2 great cannon port, 1 flaming bolt thrower bow`"
MOST_TYPED = 99  # groups in a list, or guns in a group

FACING_WORDS: dict[str, Facing] = {
    **dict.fromkeys(("port", "left", "larboard"), "port"),
    **dict.fromkeys(("starboard", "right", "stbd"), "starboard"),
    **dict.fromkeys(("bow", "fore", "front", "prow"), "bow"),
    **dict.fromkeys(("stern", "aft", "rear"), "stern"),
}
AMOUNT = re.compile(rf"(?:(?<!\w)-)?{NUMBER}|\ban?\b")
FILLER_WORDS = {"x", "on", "to", "at", "in", "the", "side"}
TROOP_WORDS = {"squad", "squads", "marines", "sailors", "troops", "crew"}
# A comma between digits is part of a number, except in "mortar x1,1 cannon".
GROUP_SEPARATOR = re.compile(r"[;+&\n]|(?<!\d),|(?<=[x×]\d),|,(?!\d)|\band\b(?! a half)")
# This matches a group like "2 cannon per side" or "1 cannon port and starboard".
BOTH_SIDES = re.compile(
    r"(?:^|(?<=[,;+&]))([^,;+&]+?) (?:on )?(?:(?:per|each|a) side|port and starboard)\b"
)


def _find_machine(typed: str, machines: Mapping[str, Machine]) -> str:
    return find(typed, machines, _machine_names, "war machine")


def _machine_names(name: str) -> tuple[str, str]:
    """Return the singular and the plural of a war machine's name."""
    return name, f"{name}s"


def alternating_broadsides() -> Iterator[Facing]:
    """Return endless facings that share guns between the broadsides, the odd one to port."""
    return itertools.cycle(("port", "starboard"))


def parse_guns(text: str, machines: Mapping[str, Machine]) -> list[Gun]:
    """Read a typed list of guns. Those with no facing are shared between the broadsides."""
    if fold_name(text) in ("none", "no guns", "unarmed", "0"):
        return []
    check_number("The length of a list of guns", len(text), 0, LIMITS.line_length)
    text = BOTH_SIDES.sub(r"\1 port,\1 starboard", fold_name(text))
    parts = [part for part in GROUP_SEPARATOR.split(text) if part.strip(" -")]
    if not parts or len(parts) > MOST_TYPED:
        raise Refusal(f"Write the guns like {EXAMPLE}, or `none`.")
    broadsides = alternating_broadsides()
    guns = []
    for part in parts:
        amount, machine, facing, flaming = _parse_group(part, machines)
        guns += [Gun(machine, facing or next(broadsides), flaming) for _ in range(amount)]
    return guns


def _parse_group(
    text: str, machines: Mapping[str, Machine]
) -> tuple[int, str, Facing | None, bool]:
    """Read a group like "2 flaming cannon port" as (amount, machine, facing, flaming)."""
    spaced = re.sub(r"(?<=\d)[x×]|\bx(?=\d)", " ", text)
    amounts = [1 if typed in ("a", "an") else read_whole(typed) for typed in AMOUNT.findall(spaced)]
    if min(amounts, default=0) < 0:
        raise Refusal(f"{quoted(text)} needs a whole number of guns, like {EXAMPLE}.")
    facings, name = set(), []
    words = re.findall(r"[^\W_]+", AMOUNT.sub(" ", spaced))
    for word in words:
        if word in FACING_WORDS:
            facings.add(FACING_WORDS[word])
        elif word not in FILLER_WORDS and word != "flaming":
            name.append(word)
    if not name or len(amounts) > 1 or len(facings) > 1 or sum(amounts) > MOST_TYPED:
        raise Refusal(
            f"I cannot read {quoted(text)} as one group of guns. Write it like {EXAMPLE}."
        )
    if TROOP_WORDS.intersection(name) and not exact_matches(
        " ".join(name), [*machines], _machine_names
    ):
        raise Refusal(f"{quoted(text)} is not a gun.", remedy=Remedy.ADD_SQUAD)
    machine = _find_machine(" ".join(name), machines)
    flaming = "flaming" in words and not machines[machine].flaming
    amount = amounts[0] if amounts else 1
    return amount, machine, next(iter(facings), None), flaming


def gun_name(gun: Gun) -> str:
    return f"flaming {gun.machine}" if gun.flaming else gun.machine


def write_guns(guns: Iterable[Gun]) -> str:
    """Return the guns as text that `parse_guns` can read back."""
    groups = Counter(f"{gun_name(gun)} {gun.facing}" for gun in guns)
    return ", ".join(f"{amount} {group}" for group, amount in groups.items()) or "no guns"


def sort_guns(guns: Iterable[Gun]) -> list[Gun]:
    """Sort guns by facing, keeping like guns together in the order that they were first named."""
    groups = Counter(guns)
    return sorted(groups.elements(), key=lambda gun: FACINGS.index(gun.facing))
