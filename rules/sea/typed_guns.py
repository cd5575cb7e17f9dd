"""Reading and writing a ship's guns as players type them."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Mapping

from rules.core.limits import LIMITS, check_number
from rules.core.pieces import FACINGS, Facing, Gun
from rules.core.refusal import Refusal, Remedy
from rules.core.words import quoted
from rules.data.core import Machine
from rules.parsing.names import exact_matches, find, fold
from rules.parsing.numbers import NUMBER, read_whole

EXAMPLE = "`2 great cannon port, 1 flaming bolt thrower bow`"
MOST_TYPED = 99

FACING_WORDS: dict[str, Facing] = {
    **dict.fromkeys(("port", "left", "larboard"), "port"),
    **dict.fromkeys(("starboard", "right", "stbd"), "starboard"),
    **dict.fromkeys(("bow", "fore", "front", "prow"), "bow"),
    **dict.fromkeys(("stern", "aft", "rear"), "stern"),
}
AMOUNT = re.compile(rf"(?:(?<!\w)-)?{NUMBER}|\ban?\b")
FILLER = {"x", "on", "to", "at", "in", "the", "side"}
TROOPS = {"squad", "squads", "marines", "sailors", "troops", "crew"}
BOTH_SIDES = re.compile(
    r"(?:^|(?<=[,;+&]))([^,;+&]+?) (?:on )?(?:(?:per|each|a) side|port and starboard)\b"
)


def find_machine(typed: str, machines: Mapping[str, Machine]) -> str:
    return find(typed, machines, machine_names, "war machine")


def machine_names(name: str) -> tuple[str, str]:
    return name, f"{name}s"


def parse_guns(text: str, machines: Mapping[str, Machine]) -> list[Gun]:
    """Guns with no facing are shared between the broadsides, the odd one to port."""
    if fold(text) in ("none", "no guns", "unarmed", "0"):
        return []
    check_number("The length of a list of guns", len(text), 0, LIMITS.line_length)
    text = BOTH_SIDES.sub(r"\1 port,\1 starboard", fold(text))
    parts = [
        part
        for part in re.split(r"[;+&\n]|(?<!\d),|(?<=[x×]\d),|,(?!\d)|\band\b(?! a half)", text)
        if part.strip(" -")
    ]
    if not parts or len(parts) > MOST_TYPED:
        raise Refusal(f"Write the guns like {EXAMPLE}, or `none`.")
    sides = itertools.cycle(FACINGS[:2])
    guns = []
    for part in parts:
        amount, machine, facing, flaming = _parse_group(part, machines)
        guns += [Gun(machine, facing or next(sides), flaming) for _ in range(amount)]
    return guns


def _parse_group(
    text: str, machines: Mapping[str, Machine]
) -> tuple[int, str, Facing | None, bool]:
    spaced = re.sub(r"(?<=\d)[x×]|\bx(?=\d)", " ", text)
    amounts = [1 if each in ("a", "an") else read_whole(each) for each in AMOUNT.findall(spaced)]
    if min(amounts, default=0) < 0:
        raise Refusal(f"{quoted(text)} needs a whole number of guns, like {EXAMPLE}.")
    facings, name = set(), []
    words = re.findall(r"[^\W_]+", AMOUNT.sub(" ", spaced))
    for word in words:
        if word in FACING_WORDS:
            facings.add(FACING_WORDS[word])
        elif word not in FILLER and word != "flaming":
            name.append(word)
    if not name or len(amounts) > 1 or len(facings) > 1 or sum(amounts) > MOST_TYPED:
        raise Refusal(
            f"I cannot read {quoted(text)} as one group of guns. Write it like {EXAMPLE}."
        )
    if TROOPS.intersection(name) and not exact_matches(" ".join(name), [*machines], machine_names):
        raise Refusal(f"{quoted(text)} is not a gun.", remedy=Remedy.ADD_SQUAD)
    machine = find_machine(" ".join(name), machines)
    flaming = "flaming" in words and not machines[machine].flaming
    return amounts[0] if amounts else 1, machine, next(iter(facings), None), flaming


def gun_name(gun: Gun) -> str:
    return f"flaming {gun.machine}" if gun.flaming else gun.machine


def write_guns(guns: Iterable[Gun]) -> str:
    """The text that `parse_guns` reads back."""
    groups = Counter(f"{gun_name(gun)} {gun.facing}" for gun in guns)
    return ", ".join(f"{amount} {group}" for group, amount in groups.items()) or "no guns"


def in_order(guns: Iterable[Gun]) -> list[Gun]:
    """By facing, with like guns together in the order that they were first named."""
    groups = Counter(guns)
    return sorted(groups.elements(), key=lambda gun: FACINGS.index(gun.facing))
