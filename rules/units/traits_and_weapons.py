"""Reads traits, weapons and base sizes as players type them."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import join_words, quoted
from rules.data.core import CORE, Base
from rules.data.special_rules import CORE_TRAITS, HAND_WEAPONS, TRAITS
from rules.parsing.names import (
    exact_matches,
    exact_word,
    find,
    fold_name,
    near_misses,
    new_name,
    part_matches,
)
from rules.parsing.numbers import NUMBER, read_amount, read_whole
from rules.units.command_models import ONE_A_SIDE

WORDS_FOR_NONE = ("", "none", "nothing", "nobody", "no", "-")
FULL_COMMAND = ("standard", "musician", "champion")
ONE_PISTOL = "hand weapon and pistol"
LONGEST_TRAIT = 8  # words
MOST_CHOICES = 6
# "hatred skaven" is one limited rule, and not a unit of skaven who hate everyone.
LIMITED_BY_PEOPLE = ("hatred", "fear")
PEOPLES = ("elf", "high elf", "dwarf", "orc", "goblin", "skaven")


def parse_traits(text: str | None) -> tuple[str, ...]:
    """Return the traits named in the text, in the data file's order. Refuse an unknown one."""
    found: set[str] = set()
    for item in _split_unless_a_trait(r"[,;]", fold_name(text or "")):
        for part in _split_unless_a_trait(r"[&/]|\+(?!\))|\band\b", item):
            found.update(_traits_in_words(part))
    if found.intersection(ONE_A_SIDE):
        found.add("character")
    return in_trait_order(found)


def _split_unless_a_trait(separator: str, text: str) -> list[str]:
    return [text] if is_trait(text) else re.split(separator, text)


def _traits_in_words(text: str) -> list[str]:
    """Return the traits in words that have only spaces between them."""
    found: list[str] = []
    # What is in brackets belongs to the word before it, so hatred (undead) is not two traits.
    words = re.findall(r"[^\s(]*\s?\([^()]*\)?|\S+", text)
    while words and " ".join(words) not in WORDS_FOR_NONE:
        # The longest run of words that is a trait, so that living undead is not undead.
        lengths = range(min(len(words), LONGEST_TRAIT), 0, -1)
        length = next((n for n in lengths if is_trait(" ".join(words[:n]))), len(words))
        name = " ".join(words[:length])
        traits = FULL_COMMAND if _is_full_command(name) else (_find_trait(name),)
        if found and found[-1] in LIMITED_BY_PEOPLE and traits[0] in PEOPLES:
            raise Refusal(
                f"There is no trait called {quoted(text.strip())}. Put a comma between two traits.",
                remedy=Remedy.DEFINE_RULE,
            )
        found += traits
        words = words[length:]
    return found


def _find_trait(typed: str) -> str:
    """Return the trait that was typed. Part of a name means a core rule before an army's."""
    if exact := exact_word(typed, TRAITS, _trait_names):
        return exact
    core, every = list(CORE_TRAITS), list(TRAITS)
    parts = part_matches(typed, core, _trait_names) or part_matches(typed, every, _trait_names)
    if len(parts) == 1:
        return parts[0]
    if parts:
        choices = join_words(parts, "or", most=MOST_CHOICES)
        raise Refusal(f"{quoted(typed)} could be {choices}. Say which.")
    missing = f"There is no trait called {quoted(typed)}."
    if close := near_misses(typed, every, _trait_names):
        raise Refusal(f"{missing} Did you mean {join_words(close, 'or')}?")
    advice = "Choose from those that `traits` suggests, like fear or skirmisher."
    raise Refusal(f"{missing} {advice}", remedy=Remedy.DEFINE_RULE)


def in_trait_order(traits: Collection[str]) -> tuple[str, ...]:
    """Return these traits once each, in the data file's order."""
    return tuple(trait for trait in TRAITS if trait in traits)


def _trait_names(trait: str) -> tuple[str, ...]:
    return (trait, f"{trait}s", *TRAITS[trait].spellings)


def is_trait(words: str) -> bool:
    return _is_full_command(words) or bool(exact_word(words, TRAITS, _trait_names))


def _is_full_command(words: str) -> bool:
    return fold_name(words).replace("-", " ") in ("full command", "command group")


def weapon_names(name: str) -> tuple[str, ...]:
    """Return every accepted spelling of a missile weapon or war machine."""
    return (name, f"{name}s", *(CORE.missiles[name].spellings if name in CORE.missiles else ()))


def find_weapon(state: State, typed: str) -> str:
    """Return a known weapon's name, or else a new name. Refuse what looks like a typing slip."""
    known = list(state.weapons)
    if len(exact := exact_matches(typed, known, weapon_names)) == 1:
        return exact[0]
    # Part of a name is more likely to mean a missile weapon than a war machine.
    if len(missiles := part_matches(typed, list(CORE.missiles), weapon_names)) == 1:
        return missiles[0]
    if part_matches(typed, known, weapon_names):
        return find(typed, known, weapon_names, "weapon")
    if close := near_misses(typed, known, weapon_names):
        raise Refusal(
            f"There is no weapon called {quoted(typed)}. Did you mean {join_words(close, 'or')}?",
            remedy=Remedy.DEFINE_WEAPON,
        )
    return fold_name(new_name(typed))


def hand_weapon_names(name: str) -> tuple[str, ...]:
    """Return every accepted spelling of a close combat weapon."""
    return (name, f"{name}s", *HAND_WEAPONS[name].spellings)


def find_hand_weapon(typed: str) -> str | None:
    """Return the close combat weapon that was typed, or None for an ordinary hand weapon."""
    if fold_name(typed) in (*WORDS_FOR_NONE, "hand weapon", "hand weapons"):
        return None
    if fold_name(typed) in ("pistol", "pistols"):
        return ONE_PISTOL
    return find(typed.replace("&", "and"), HAND_WEAPONS, hand_weapon_names, "hand-to-hand weapon")


def parse_base(typed: str) -> Base | None:
    """Read a base in millimetres: one side of a square, or frontage and then depth."""
    if fold_name(typed) in WORDS_FOR_NONE:
        return None
    sides = re.split(r" ?(?:[x×*]|by) ?", re.sub(r" ?mm\b|mm(?=x)", "", fold_name(typed)))
    if len(sides) > 2 or not all(re.fullmatch(NUMBER, side) for side in sides):
        raise Refusal(
            f"I cannot read {quoted(typed)} as a base. Give millimetres: `25` or `25x50`."
        )
    frontage, depth = read_whole(sides[0]), read_whole(sides[-1])
    shortest, longest = CORE.formation.shortest_base, CORE.formation.longest_base
    for side in (frontage, depth):
        check_number("A base's side in millimetres", side, shortest, longest)
    return frontage, depth


def write_base(base: Base) -> str:
    """Write a base as "25x50", or as "25" if it is square."""
    return "x".join(map(str, dict.fromkeys(base)))


def parse_impact(typed: str) -> tuple[str | None, int]:
    """Read a chariot's impact hits, like "S5" or "2D6 S4", as any dice and a Strength."""
    if not (found := re.fullmatch(r"(?:(\S+) )?(?:at )?(?:s|strength) ?(\d\d?)", fold_name(typed))):
        raise Refusal(f"I cannot read {quoted(typed)} as impact hits. Give `S5`, or `2D6 S4`.")
    check_number("The Strength of impact hits", int(found[2]), 1, CORE.highest_characteristic)
    hits = read_amount(found[1]) if found[1] else None
    check_number("The most impact hits", hits.most if hits else None, 1, LIMITS.impact_hits)
    return (str(hits) if hits else None), int(found[2])


def write_impact(unit: Unit) -> str | None:
    """Write a chariot's impact hits as `parse_impact` reads them, or None for the usual."""
    if not unit.impact_strength:
        return None
    return " ".join(filter(None, (unit.impact_dice, f"S{unit.impact_strength}")))


def with_repeats_counted(names: Sequence[str]) -> tuple[str, ...]:
    """Return these names, with an item that is listed twice as one like `dispel scroll x2`."""
    counted = (
        f"{name} x{times}" if times > 1 and is_trait(f"{name} x{times}") else name
        for name, times in Counter(names).items()
    )
    return tuple(counted)
