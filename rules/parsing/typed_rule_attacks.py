"""Reads and writes the attack that a table's own rule gives, like `D6 S4 flaming, range 12`."""

import re
from collections.abc import Sequence

from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal
from rules.core.words import number, quoted
from rules.data.core import CORE
from rules.data.special_rules import RuleAttack
from rules.parsing.numbers import INCHES, read_amount

EXAMPLES = (
    "`+1 S when charging`, `reroll misses in the first round`, `ward 5+`, `causes fear`, "
    "`unit: +1 combat result`, `attack: D6 S4 flaming, range 12` or `no effect`"
)
ATTACK_EXAMPLES = "`attack: D6 S4 flaming, range 12` or `attack: S3 template, no armour save`"
# A whole number of inches, with or without its unit. Its one group is the number.
DISTANCE = rf"(\d{{1,3}})(?: ?{INCHES})?"
# The earlier patterns are tried first, so that a bare number is the hits.
DETAILS = {
    "strength": r"(?:at )?s(?:trength)? ?(\d{1,3})",
    "range": rf"range:? {DISTANCE}|(\d{{1,3}}) ?{INCHES}(?: range)?",
    "piercing": r"-(\d) (?:to )?(?:enemy )?armour(?: saves?)?|armour piercing()",
    "template": r"(?:flame )?template()|breath()",
    "flaming": r"flaming()",
    "magical": r"magical()",
    "no armour": r"no armour(?: saves?)?(?: allowed)?()|ignores armour()",
    "hits": r"(\d{0,3}d\d{1,3}(?: ?[+-]\d{1,3})?|\d{1,3})(?: ?x| hits?)?",
}
DETAIL_PATTERNS = {
    name: re.compile(rf"(?:{pattern})(?: hits?)?(?: |$)") for name, pattern in DETAILS.items()
}


def cannot_read(typed: str) -> Refusal:
    """Return the refusal for a part of a rule's effects that is not understood."""
    return Refusal(f"I cannot read {quoted(typed)} as an effect. Write effects like {EXAMPLES}.")


def read_dice(typed: str, what: str, most: int) -> str:
    """Return a number, or some D3s or D6s, as the bot writes it. Refuse one over `most`."""
    amount = read_amount(typed)
    if amount.dice and amount.sides not in (3, 6):
        raise Refusal(f"I cannot roll {quoted(typed)} for a rule. Use D3s or D6s.")
    check_number(what, amount.most, 1, most)
    return str(amount)


def read_attack(phrases: Sequence[str]) -> RuleAttack:
    """Return the attack that these normalised phrases describe, in any order."""
    found = _details_in(phrases)
    is_template = "template" in found
    if "strength" not in found or is_template == ("range" in found):
        raise Refusal(
            f"An attack needs a Strength, and either a range or the template: {ATTACK_EXAMPLES}."
        )
    if is_template and "hits" in found:
        raise Refusal("The template hits whatever it covers. Leave out the number of hits.")
    reach = None if is_template else int(found["range"])
    piercing = int(found["piercing"] or 1) if "piercing" in found else 0
    check_number("An attack's Strength", int(found["strength"]), 1, CORE.highest_characteristic)
    check_number("An attack's range", reach, 1, LIMITS.inches)
    return RuleAttack(
        int(found["strength"]),
        flaming="flaming" in found,
        armour="no armour" not in found,
        piercing=piercing,
        range=reach,
        hits=read_dice(found.get("hits", "1"), "An attack's most hits", LIMITS.rule_hits),
        magical="magical" in found,
    )


def _details_in(phrases: Sequence[str]) -> dict[str, str]:
    """Return each of an attack's details, with its figure if it has one."""
    found: dict[str, str] = {}
    for phrase in phrases:
        rest = phrase
        while rest:
            matches = ((name, pattern.match(rest)) for name, pattern in DETAIL_PATTERNS.items())
            name, match = next((pair for pair in matches if pair[1]), ("", None))
            if not match:
                raise Refusal(
                    f"I cannot read {quoted(rest)} as part of an attack. Write one like "
                    f"{ATTACK_EXAMPLES}, and put any other effects before it."
                )
            if name in found:
                raise Refusal(f"I cannot place {quoted(match[0])}: that is given twice. Keep one.")
            found[name], rest = "".join(filter(None, match.groups())), rest[match.end() :]
    return found


def write_attack(attack: RuleAttack) -> str:
    """Write an attack as `read_attack` reads it."""
    hits = (
        attack.range is not None and attack.hits,
        f"S{attack.strength}",
        attack.flaming and "flaming",
        attack.magical and "magical",
    )
    details = (
        " ".join(word for word in hits if word),
        "template" if attack.range is None else f"range {number(attack.range)}",
        attack.piercing and f"-{attack.piercing} to enemy armour",
        not attack.armour and "no armour save",
    )
    return ", ".join(str(detail) for detail in details if detail)
