"""Reads and writes a listed unit's details, as in `(6 3 2 4 4 3 2 3 7, pistol, armour 5+)`."""

import re
from collections.abc import Iterable
from typing import Any

from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count, quoted
from rules.data.core import CORE
from rules.data.special_rules import HAND_WEAPONS
from rules.parsing.names import exact_word, fold_name
from rules.parsing.numbers import NUMBER, read_whole
from rules.units.crewmen import write_crewman
from rules.units.handlers import write_handlers
from rules.units.profiles import write_profile
from rules.units.traits_and_weapons import (
    hand_weapon_names,
    is_trait,
    weapon_names,
    with_repeats_counted,
    write_base,
    write_impact,
)
from rules.units.typed_lores import LORE_DETAIL, write_lore
from rules.units.unit_spec import UnitSpec

Detail = tuple[str, object]  # a field of a `UnitSpec`, or "mount", and its value

# A comma between digits belongs to a number or a profile, unless a short price follows.
DETAIL = re.compile(r'(?:"[^"]*"|(?<=\d),(?=\d)(?!\d\d? ?p)|[^,])+')


def _save_pattern(name: str) -> str:
    return rf"{name}(?: save)?:? ({NUMBER})\+?|({NUMBER})\+ {name}(?: save)?"


NUMBER_PATTERNS = {
    "models": rf"({NUMBER}) models?",
    "magic_armour": _save_pattern("magic armou?r"),
    "armour": _save_pattern("(?:armou?r|save)"),
    "ward": _save_pattern("ward"),
    "size": rf"unit strength:? ({NUMBER})",
    "points": rf"({NUMBER}) ?(?:pts?|points?)\.?",
    "width": rf"width:? ({NUMBER})|({NUMBER}) wide",
    "crew_count": rf"({NUMBER}) crew|crew:? ({NUMBER})",
    "steed_count": rf"({NUMBER}) steeds?|steeds:? ({NUMBER})",
    "mount_points": rf"(?:mount|monster) costs?:? ({NUMBER})",
    "mount_toughness": rf"mount(?:'s)? toughness:? ({NUMBER})",
}
TEXT_PATTERNS = {
    "joined": r'with "?([^"]+)"?',
    "weapon": r'weapon(?:: ?| (?="))"?([^"]+)"?',
    "mount": r"mount:? ((?:\D*\d){3}.*)",
    "champion": r"champion:? ((?:\D*\d){3}.*)",
    "crewman": r"crewman:? ((?:\D*\d){3}.*)",
    "handlers": r"handlers:? (\d+: (?:\D*\d){3}.*)",
    "impact": r"impact(?: hits)?:? (.*\d.*)",
    "base": r"base:? (\d.*)|(\d+(?: ?[x×] ?\d+)? ?mm)(?: bases?)?",
    "lore": LORE_DETAIL,
    "notes": r'"([^"]+)"',
}
GUESSED = "profile guessed"
STANDING_ORDERS: dict[str, Detail] = {
    "no ranks": ("width", 0),
    "no pursuit": ("pursue", False),
    "holds if charged": ("reaction", "hold"),
    "shoots if charged": ("reaction", "shoot"),
    "flees if charged": ("reaction", "flee"),
    "issues challenges": ("challenges", "issue"),
    "refuses challenges": ("challenges", "refuse"),
    "strikes characters": ("strikes", "characters"),
    "strikes monsters": ("strikes", "monsters"),
}


def split_details(text: str) -> list[str]:
    """Split details at the commas that are outside quotes and numbers."""
    return list(filter(None, map(str.strip, DETAIL.findall(text))))


def read_details(text: str) -> UnitSpec:
    """Read a squad's details. An unknown one is a profile if it has a digit, or else a trait."""
    return spec_from_details(
        (typed, read_detail(typed) or ("profile" if _is_profile(typed) else "traits", typed))
        for typed in split_details(text)
    )


def _is_profile(typed: str) -> bool:
    return bool(re.search(r"\d", typed)) and not is_trait(typed)


def read_detail(typed: str, weapons: Iterable[str] = CORE.missiles) -> Detail | None:
    """Read a number, a phrase, a weapon or a standing order. Return None for anything else."""
    for field, pattern in NUMBER_PATTERNS.items():
        if figure := re.fullmatch(pattern, fold_name(typed)):
            return field, read_whole(next(filter(None, figure.groups())))
    for field, pattern in TEXT_PATTERNS.items():
        if phrase := re.fullmatch(pattern, typed, re.I):
            return field, next(filter(None, phrase.groups()))
    if found := exact_word(typed, weapons, weapon_names):
        return "weapon", found
    if found := exact_word(typed, HAND_WEAPONS, hand_weapon_names):
        return "melee", found
    if fold_name(typed) == GUESSED:
        return "guessed", True
    return STANDING_ORDERS.get(fold_name(typed))


def spec_from_details(details: Iterable[tuple[str, Detail]]) -> UnitSpec:
    """Build a spec from pairs of typed text and its detail. Refuse a field given two values."""
    found: dict[str, Any] = {}
    repeatable: dict[str, list[str]] = {"traits": [], "notes": []}
    for typed, (field, value) in details:
        if field in repeatable:
            repeatable[field].append(str(value))
        elif found.setdefault(field, value) != value:
            raise Refusal(f"I cannot place {quoted(typed)}: that is given twice. Keep one.")
    if mount := found.pop("mount", None):
        if "profile" not in found:
            raise Refusal("A mount's profile needs its rider's too.")
        found["profile"] += f" / {mount}"
    return UnitSpec(
        **found,
        traits=", ".join(with_repeats_counted(repeatable["traits"])),
        notes=tuple(repeatable["notes"]) or None,
    )


def write_details(state: State, unit: Unit, usual: Unit, profile: bool = False) -> str:
    """Write how a unit differs from `usual`, in brackets after a space, or return "".

    With `profile`, the profile is written even if it is the usual one.
    """
    is_machine = unit.weapon in CORE.machines or unit.weapon in CORE.land_machines
    known = unit.weapon in CORE.missiles or (is_machine and not unit.serves_ship)
    has_profile = profile or unit.mount or unit.profile != usual.profile
    mount_toughness = unit.mount.toughness if unit.mount else None
    orders = (
        ("reaction", unit.reaction),
        ("pursue", unit.pursues),
        ("challenges", unit.challenges),
        ("strikes", unit.strikes),
    )
    details = [
        unit.models != usual.models and count(unit.models, "model"),
        has_profile and write_profile(unit.profile),
        unit.mount and f"mount {write_profile(unit.mount)}",
        has_profile and unit.guessed and GUESSED,
        unit.mount_toughness not in (None, mount_toughness)
        and f"mount toughness {unit.mount_toughness}",
        unit.weapon and (unit.weapon if known else f'weapon "{unit.weapon}"'),
        unit.melee,
        write_impact(unit) and f"impact {write_impact(unit)}",
        unit.crew_count > 1 and f"{unit.crew_count} crew",
        unit.crewman and f"crewman {write_crewman(unit.crewman)}",
        unit.steed_count > 1 and f"{unit.steed_count} steeds",
        *(
            f"champion {write_profile(unit.champion)}"
            if trait == "champion" and unit.champion
            else trait
            for trait in unit.traits
        ),
        write_lore(unit.wizardry),
        unit.handlers and f"handlers {unit.handlers.count}: {write_handlers(unit.handlers)}",
        unit.armour and f"armour {unit.armour}+",
        unit.magic_armour and f"magic armour {unit.magic_armour}+",
        unit.ward and f"ward {unit.ward}+",
        unit.size != usual.size and f"unit strength {unit.size}",
        unit.width != usual.width and (f"{unit.width} wide" if unit.width else "no ranks"),
        unit.base and f"base {write_base(unit.base)}",
        *(words for words, order in STANDING_ORDERS.items() if order in orders),
        unit.points != usual.points and f"{unit.points} points",
        unit.mount_points and f"monster cost {unit.mount_points}",
        unit.joined and f'with "{state.units[unit.joined].name}"',
        *(f'"{name}"' for name, _ in unit.own_rules),
        *(f'"{note}"' for note in unit.notes),
    ]
    listed = ", ".join(str(detail) for detail in details if detail)
    return f" ({listed})" if listed else ""
