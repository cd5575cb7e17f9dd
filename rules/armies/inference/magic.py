"""Finds a listed wizard's level, lore and spells, and proposes his army's own spells."""

import re

from rules.armies.inference.named_rules import traits_spelt
from rules.armies.listing import Entry
from rules.core.magic import Wizardry
from rules.core.refusal import Refusal
from rules.data.magic import MAGIC, SPELLS
from rules.data.special_rules import TRAITS
from rules.parsing.effects import read_effects
from rules.parsing.names import exact_word, fold_name
from rules.record import replace
from rules.units.typed_lores import LORE_DETAIL, read_lore, write_lore
from rules.units.vocabulary import WORDS, is_one_of, without_brackets

# The trait of each wizard's level.
LEVEL_TRAITS = {
    effect.amount: name
    for name, rule in TRAITS.items()
    for effect in rule.effects
    if effect.does == "wizard level"
}
_WIZARD = "|".join(WORDS.wizards)
LEVEL = re.compile(
    rf"(?:(?:{_WIZARD}) \(?)?(?:(?:level|lvl|lv)\.? ?([1-4])|([1-4])(?:st|nd|rd|th) level)\)?"
    rf"(?: (?:{_WIZARD}))?(?: upgrade)?"
)
RESISTANCE = re.compile(r"(?:\w+ )?magic(?:al)? resistance ?\(?([1-3])\)?")
CAST_ON = re.compile(r"cast on(?: an?)?:? (\d\d?)\b")
BOUND = re.compile(r"bound spell\W{1,4}power level:? (\d\d?)\b")
MISSILE_RANGE = re.compile(r"range(?: of)?(?: up to)?:? (\d\d?)\b|(\d\d?)\" range")
MISSILE_HITS = re.compile(r"\b(\d?d[36]|\d) s(?:trength)? ?(\d\d?) hits?")
# With any of these, a spell does more than its hits.
COMPLICATIONS = re.compile(
    r"save|armour|wound|template|each|every|also|instead|panic|test|fire|flam|move|only|unless"
)
LONGEST_TEXT = 2000  # characters


def level_named(name: str) -> int | None:
    """Return the wizard's level that an option or a rule names, if it names one."""
    if found := LEVEL.fullmatch(fold_name(name)):
        return int(found[1] or found[2])
    return next((n for n, trait in LEVEL_TRAITS.items() if trait in traits_spelt(name)), None)


def with_magic_read(entry: Entry, guesses: list[str]) -> tuple[Entry, str | None]:
    """Return an entry with one option for its wizard's level, and his lore as a typed detail.

    The lore and its spells leave the entry. The names of any other spells join its rules.
    """
    entry = _with_resistance(entry)
    names = (*entry.options, *entry.rules, *entry.extras, *(name for name, _ in entry.spells))
    if not (level := _level_of(entry, guesses)):
        return entry, None
    lores = {name: read_lore(_bare(name)).lore for name in names if _is_lore(name)}
    listed = (*entry.options, *entry.extras, *(name for name, _ in entry.spells))
    spells = {name: spell for name in listed if (spell := _lore_spell(name))}
    found = dict.fromkeys((*lores.values(), *(SPELLS[spell].lore for spell in spells.values())))
    lore = next(iter(found)) if len(found) == 1 else None
    read = {*lores, *spells} if lore else set()

    def others(listed: tuple[str, ...]) -> tuple[str, ...]:
        unread = (name for name in listed if name not in read and not level_named(name))
        return tuple(name for name in unread if not is_one_of(name, ("wizard",)))

    entry = replace(
        entry,
        options=(*others(entry.options), LEVEL_TRAITS[level]),
        rules=others((*entry.rules, *(name for name, _ in entry.spells))),
        extras=others(entry.extras),
    )
    named = tuple(dict.fromkeys(spells.values()))  # more than his level is only the lore's list
    return entry, write_lore(Wizardry(lore, named=named if len(named) <= level else ()))


def _with_resistance(entry: Entry) -> Entry:
    """Return an entry with its highest magic resistance as one option, however it was named."""
    names = (*entry.options, *entry.rules)
    found = {name: match[1] for name in names if (match := RESISTANCE.fullmatch(fold_name(name)))}
    if not found:
        return entry
    options = (name for name in entry.options if name not in found)
    return replace(
        entry,
        options=(*options, f"magic resistance {max(found.values())}"),
        rules=tuple(name for name in entry.rules if name not in found),
    )


def _level_of(entry: Entry, guesses: list[str]) -> int:
    names = (*entry.options, *entry.rules)
    if level := max(filter(None, map(level_named, names)), default=0):
        return level
    if entry.models == 1 and entry.casting_dice > 0:
        level = min(entry.casting_dice, len(MAGIC.levels))
        guesses.append(f"a wizard of level {level}, from its casting dice")
    elif entry.models == 1 and any(is_one_of(name, ("wizard",)) for name in names):
        level = 1
        guesses.append("a wizard of level 1, since the list gives no level")
    return level


def _bare(name: str) -> str:
    return without_brackets(name).strip()


def _is_lore(name: str) -> bool:
    return ":" not in name and bool(re.fullmatch(LORE_DETAIL, _bare(name), re.I))


def _lore_spell(name: str) -> str | None:
    unnumbered = re.sub(r"^\d\W{1,3}", "", _bare(name))
    return exact_word(unnumbered, SPELLS, lambda key: (key, *SPELLS[key].spellings))


def proposed_spell(text: str) -> str:
    """Return the definition for a text that opens with a casting value or a power level, or "".

    Unless the text is plainly a magic missile and no more, what it does is left to be declared.
    """
    words = fold_name(text[:LONGEST_TEXT])
    cast, bound = CAST_ON.match(words), BOUND.match(words)
    if not (opening := cast or bound):
        return ""
    reach, hits = MISSILE_RANGE.search(words), MISSILE_HITS.findall(words)
    does = "declared"
    if "magic missile" in words and reach and len(hits) == 1 and not COMPLICATIONS.search(words):
        does = f"{hits[0][0]} S{hits[0][1]}, range {reach[1] or reach[2]}"
    try:
        return read_effects(f"{'bound ' * bool(bound)}spell {opening[1]}: {does}").about
    except Refusal:
        return ""
