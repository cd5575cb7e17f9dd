"""Finds the rules and options of a listed unit that are left to the players."""

from rules.armies.equipment import has_great_weapon, is_only_a_save
from rules.armies.listing import Entry
from rules.armies.named_rules import is_champions_item, traits_spelt
from rules.armies.unit_names import short_name
from rules.core.limits import LIMITS
from rules.data.special_rules import rule_set
from rules.units.vocabulary import WORDS, is_one_of, match_key

KINDS_OF_UNIT = {"character", "cavalry", "chariot", "large-monster"}


def rules_left(
    entry: Entry, applied: tuple[str, ...], traits: set[str], guesses: list[str]
) -> tuple[str, ...]:
    """Return the names of the rules and options that the bot does not apply."""
    used = {match_key(name) for name in (*applied, entry.book_name)}
    # These say what kind of unit it is, or what its weapon does, so they need no note.
    covered = {*rule_set(tuple(sorted(traits))), *KINDS_OF_UNIT}
    covered |= {"strikes last"} if has_great_weapon(entry) else set()
    names = (*entry.rules, *entry.options, short_name(entry.mount), *entry.extras)
    notes = {
        match_key(name) if named else name.casefold(): (
            f"champion's {name}"
            if entry.models > 1 and any(map(is_champions_item, named))
            else name
        )
        for name in names
        if match_key(name) and match_key(name) not in used
        if not (is_one_of(name, WORDS.ordinary) or is_only_a_save(name))
        if not (named := traits_spelt(name, entry.army)) or not named <= covered
    }
    if (over := len(notes) - LIMITS.notes) > 0:
        guesses.append(f"{over} of its rules left out of its notes")
    return tuple(notes.values())[: LIMITS.notes]
