"""Reads the spell that a table's own rule gives, like `spell 7+: 2D6 S4, range 24`."""

import re
from collections.abc import Callable
from typing import Literal

from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.data.magic import MAGIC
from rules.data.special_rules import SpecialRule, Spell, SpellDuration
from rules.parsing.typed_rule_attacks import DETAILS, DISTANCE, read_attack, write_attack
from rules.record import replace

EXAMPLES = (
    "`spell 7+: 2D6 S4, range 24`, `spell 6+: friend gets +1 S this turn, range 12`, "
    "`spell 8+: declared` or `bound spell 4: D6 S4, range 24`"
)
SPELL_LABEL = re.compile(r"(?:^|[,;.] ?)(bound )?spell\b ?(?:(\d{1,3})\+? ?[:,]?)?")
RANGE = re.compile(rf"(?:^|[ ,]+)range:? {DISTANCE}(?=,|$)")
GIFT = re.compile(r"(?:an? |the )?(friend|enemy|wizard) (?:gets|gains|has|is) (.+)")
TARGETS: dict[str, Literal["friend", "enemy", "self"]] = {
    "friend": "friend",
    "enemy": "enemy",
    "wizard": "self",
}
# The bot writes the first phrase of each.
DURATIONS: dict[SpellDuration, tuple[str, ...]] = {
    "this turn": ("this turn", "for this turn", "until the end of the turn"),
    "the next turn": ("through its next turn", "until the end of its next turn"),
    "in play": ("while in play", "remains in play", "in play"),
    "the battle": ("for the battle", "for the rest of the battle"),
}


def read_spell(
    label: re.Match[str], read_effects: Callable[[str], SpecialRule]
) -> tuple[Spell, str]:
    """Return the spell that follows this label, and the bot's own wording of it."""
    is_bound, body = bool(label[1]), label.string[label.end() :].strip()
    if not (label[2] and body):
        raise Refusal(f"A spell needs its casting value and what it does, like {EXAMPLES}.")
    if SPELL_LABEL.search(body):
        raise Refusal("A rule gives one spell. Define another rule for the second.")
    casting = int(label[2])
    check_number("A spell's casting value", casting, 1, MAGIC.highest_casting)
    spell = _read_body(Spell(casting, is_bound=is_bound), body, read_effects)
    opening = f"bound spell {casting}" if is_bound else f"spell {casting}+"
    return spell, f"{opening}: {spell.about}"


def _read_body(spell: Spell, body: str, read_effects: Callable[[str], SpecialRule]) -> Spell:
    """Return the spell with what it does: it is declared, gives effects or causes hits."""
    ranged = RANGE.search(body)
    reach, rest = int(ranged[1]) if ranged else None, RANGE.sub("", body, count=1).strip(" ,")
    check_number("A spell's range", reach, 1, LIMITS.inches)
    within = f", range {reach}" if reach else ""
    if rest == "declared":
        return replace(
            spell, about=f"declared{within}", kind="declared", target="area", range=reach
        )
    if gift := GIFT.fullmatch(rest):
        if gift[1] == "wizard" and reach:
            raise Refusal("A spell on the wizard himself has no range. Leave that out.")
        spell = _with_effects(replace(spell, range=reach), gift[1], gift[2], read_effects)
        return replace(spell, about=spell.about + within)
    if not re.search(rf"\b{DETAILS['strength']}", body) or re.search("template|breath", body):
        raise Refusal(f"I cannot read {quoted(body)} as a spell. Write one like {EXAMPLES}.")
    if not re.search(DETAILS["range"], body):
        raise Refusal("A spell that causes hits needs a range, like `spell 7+: 2D6 S4, range 24`.")
    attack = replace(read_attack([part.strip() for part in body.split(",")]), magical=False)
    return replace(
        spell, about=write_attack(attack), range=attack.range, is_missile=True, attack=attack
    )


def _with_effects(
    spell: Spell, whom: str, typed: str, read_effects: Callable[[str], SpecialRule]
) -> Spell:
    """Return a spell that gives these effects to its target, for as long as they say."""
    endings = ((lasts, words) for lasts in DURATIONS for words in DURATIONS[lasts])
    if not (found := next((pair for pair in endings if typed.endswith(f" {pair[1]}")), None)):
        raise Refusal(
            "Say how long the spell lasts, after its effects: `this turn`, `through its next "
            "turn`, `while in play` or `for the battle`."
        )
    lasts, rule = found[0], read_effects(typed.removesuffix(found[1]).strip(" ,"))
    if rule.attack or rule.spell or rule.once or rule.no_effect or ":" in rule.about:
        raise Refusal(f"A spell cannot give {quoted(rule.about)}. Make it `declared` instead.")
    return replace(
        spell,
        about=f"{whom} gets {rule.about} {DURATIONS[lasts][0]}",
        kind="lasting",
        target=TARGETS[whom],
        in_fights="too",
        effects=rule.effects,
        grants=rule.grants,
        lasts=lasts,
    )
