"""Takes from a roster's units the rules that they did not buy, or that they gave up.

A catalogue may show a rule on every unit of a kind as soon as one of them pays for it, and may
go on showing a rule that an option replaces.
"""

from collections.abc import Iterator, Sequence

from rules.armies.formats.roster_parts import Role, UnitParts, name_words
from rules.armies.inference.entries import MOST_NAMES
from rules.armies.listing import Entry
from rules.core.words import quoted
from rules.data.roster_words import NAMES
from rules.record import replace
from rules.units.vocabulary import LONGEST_NAME, WORDS, any_mentions, mentions

# Words that begin alike for this many letters are one word, as Skirmish and Skirmishers are.
STEM_LENGTH = 6


def with_only_what_was_bought(units: Sequence[tuple[UnitParts, Entry]]) -> list[Entry]:
    """Return each unit's entry, without the rules that it dropped or that only another paid for."""
    choices = [list(_rule_choices(unit)) for unit, _ in units]
    paid = {
        (entry.army, entry.kind, rule)
        for (_, entry), chosen in zip(units, choices, strict=True)
        for _, rule, is_dropped in chosen
        if not is_dropped
    }
    return [
        _as_bought(entry, chosen, paid) for (_, entry), chosen in zip(units, choices, strict=True)
    ]


def _as_bought(
    entry: Entry, chosen: list[tuple[str, str, bool]], paid: set[tuple[str, str, str]]
) -> Entry:
    dropped = {rule: option for option, rule, is_dropped in chosen if is_dropped}
    bought = {rule for _, rule, _ in chosen}
    unbought = {rule for rule in entry.rules if (entry.army, entry.kind, rule) in paid} - bought
    return replace(
        entry,
        options=tuple(option for option in entry.options if option not in dropped.values()),
        rules=tuple(rule for rule in entry.rules if rule not in dropped and rule not in unbought),
        texts=tuple(text for text in entry.texts if text[0] not in {*dropped, *unbought}),
        guesses=(
            *entry.guesses,
            *(f"no {quoted(rule)}, which it gave up" for rule in dropped),
            *(f"no {quoted(rule)}, which only another unit paid for" for rule in sorted(unbought)),
        ),
    )


def _rule_choices(unit: UnitParts) -> Iterator[tuple[str, str, bool]]:
    """Yield each paid option that names one of the unit's rules, the rule, and if it is dropped.

    An option with a rule or profile of its own says for itself what it gives.
    """
    options = [
        part.selection
        for part in unit.parts
        if part.role is Role.OPTION and not (part.selection.rules or part.selection.profiles)
        if not any_mentions(part.selection.groups, WORDS.magic_items)
    ]
    for option in options[:MOST_NAMES]:
        for clause in option.name[:LONGEST_NAME].replace(" for ", ",").split(",")[:3]:
            is_dropped, words = mentions(clause, NAMES.drops), _stems(clause)
            for rule in unit.selection.rules[:MOST_NAMES]:
                if (is_dropped or option.points) and frozenset() < _stems(rule.name) <= words:
                    yield option.name, rule.name, is_dropped


def _stems(name: str) -> frozenset[str]:
    return frozenset(word[:STEM_LENGTH] for word in name_words(name))
