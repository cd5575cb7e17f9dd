"""Turns the notes of format 2 into the special rules that format 3 applies.

The names are copied here, so that a change to the rules' data cannot change the migration.
"""

import re
from typing import Any

Json = dict[str, Any]

# Each new trait, with its other spellings.
TRAITS: dict[str, tuple[str, ...]] = {
    "fear": ("causes fear",),
    "terror": ("causes terror",),
    "frenzy": ("frenzied",),
    "hatred": ("hatred (all enemies)",),
    "stupidity": ("stupid",),
    "general": ("army general",),
    "battle standard": ("battle standard bearer", "army standard", "bsb"),
    "standard": ("full command",),
    "musician": ("full command", "bellower", "drummer", "hornblower"),
    "champion": ("full command", "unit champion"),
    "shield": (),
    "poison": ("poisoned", "poisoned attacks", "poisoned weapons"),
    "killing blow": (),
    "regeneration": ("regenerate", "regeneration (4+)"),
    "ethereal": ("etheral",),
    "magical attacks": ("magic weapon", "magical weapon"),
    "flaming attacks": (),
    "armour piercing": ("armor piercing",),
    "multiple wounds 2": (),
    "multiple wounds D3": (),
    "multiple wounds D6": (),
    "strikes first": ("always strikes first", "asf"),
    "strikes last": ("always strikes last",),
    "daemonic aura": (),
    "scouts": ("scout (skinks)", "éclaireurs", "kundschafter", "exploradores"),
    **{f"magic resistance {n}": (f"magical resistance {n}",) for n in (1, 2, 3)},
    **{
        f"wizard {n}": tuple(
            words.format(n)
            for words in (
                "level {}",
                "level {} wizard",
                "wizard level {}",
                "magic level {}",
                "level {} shaman",
                "level {} magic",
            )
        )
        for n in (1, 2, 3, 4)
    },
}
# Army rules and items stay notes if they change a profile or a save, which a player may have done
# by hand, or if they depend on a unit's people, which a stored unit does not have.
ARMY_RULES: dict[str, tuple[str, ...]] = {
    "animosity": (),
    "aquatic": (),
    "bicker": (),
    "bloodgreed": (),
    "braindead": (),
    "bull charge": (),
    "choppa": (),
    "daemonic attacks": (),
    "dwarf dispelling": ("dwarfs (dispelling)",),
    "immune to panic": (),
    "immune to poison": (),
    "largely insignificant": (),
    "mainstay unit": (),
    "mark of chaos undivided": (),
    "predatory fighters": (),
    "quell animosity": (),
    "slavering charge": (),
    "tusker charge": ("tuskar charge",),
    "tuskgor charge": (),
    "wight blades": (),
    "war banner": ("war banner (magic standard)",),
    "griffon standard": (),
    "rune of battle": (),
}
COUNTED_ITEMS = ("dispel scroll", "power stone", "rune of spellbreaking")
# In a unit of several models, one of these is only its champion's.
ITEMS: dict[str, tuple[str, ...]] = {
    "sword of striking": (),
    "biting blade": (),
    "talisman of protection": ("talisman of protection (talisman)",),
    "holy relic": (),
    "staff of sorcery": (),
    **{
        item: (f"{item} (one use only)", f"{item} (only one use)", f"{item} (arcane item)")
        for item in COUNTED_ITEMS
    },
    **{f"{item} x{n}": (f"{n}x {item}", f"{n} {item}") for item in COUNTED_ITEMS for n in (2, 3)},
}
WEAPONS: dict[str, tuple[str, ...]] = {
    "flail": (),
    "morning star": (),
    "pike": (),
    "two pistols": ("brace of pistols", "pair of pistols"),
}
# On a unit that shoots, these may be only its missile weapon's.
MISSILE_TRAITS = ("flaming attacks", "armour piercing", "multiple wounds")
# Format 2 read a typed "Hatred (Elves)" as two notes, so a people's name limits the note before.
PEOPLE = re.compile(
    r"\b(?:elves|dwarfs|dwarves|orcs|goblins|greenskins|skaven|chaos|daemons|empire|men|humans)$",
    re.I,
)
SAVED_UNIT = re.compile(r'(?P<head>(?P<models>\d+) "[^"]+") \((?P<details>.*)\)')
SAVED_DETAIL = re.compile(r'(?:"[^"]*"|[^,])+')
# The weapons of format 2, as a saved army writes them.
SAVED_MELEE = ("lance", "spear", "halberd", "great weapon", "two hand weapons")
SAVED_MISSILE = re.compile(
    r"^weapon |(?:bow|gun|pistol|sling|javelin|star|axe|cannon|thrower|mortar|catapult)$"
)


def _key(name: str) -> str:
    return "".join(word.removesuffix("s") for word in re.findall(r"[^\W_]+", name.casefold()))


def _named(note: str, rules: dict[str, tuple[str, ...]]) -> list[str]:
    return [rule for rule, others in rules.items() if _key(note) in map(_key, (rule, *others))]


def apply_notes(unit: Json, taken: set[str]) -> None:
    """Move each of a unit's notes that names a rule into its traits or its weapon.

    `taken` holds the roles that its side has filled, and gains any that this unit takes.
    """
    notes, kept = unit.get("notes", []), []
    for note, following in zip(notes, [*notes[1:], ""], strict=False):
        traits = _named(note, TRAITS | ARMY_RULES | ITEMS)
        if traits and all(_may_have(unit, trait, following, taken) for trait in traits):
            unit["traits"] = list(dict.fromkeys((*unit.get("traits", ()), *traits)))
            taken.update(traits)
        elif (weapons := _named(note, WEAPONS)) and not unit.get("melee"):
            unit["melee"] = weapons[0]
        else:
            kept.append(note)
    if notes:
        unit["notes"] = kept
    if every := unit.get("traits"):  # a list may name an item both with its count and without
        unit["traits"] = [
            trait for trait in every if not any(one.startswith(f"{trait} x") for one in every)
        ]


def _may_have(unit: Json, trait: str, following: str, taken: set[str]) -> bool:
    """Return whether a note is surely the whole unit's rule, and one that it may have."""
    single: bool = max(unit["models"], unit.get("starting_models", 0)) <= 1
    if trait in ITEMS:
        return single
    if trait in (roles := {"general", "battle standard"}):
        return single and trait not in taken and roles.isdisjoint(unit.get("traits", ()))
    if trait in ("hatred", "fear"):
        return not PEOPLE.search(following)
    if trait == "strikes last":
        return unit.get("melee") != "great weapon"
    return not (unit.get("weapon") and trait.startswith(MISSILE_TRAITS))


def saved_army_from_format_2(body: str) -> str:
    """Return a saved army's list, with each note that names a rule written as that rule."""
    taken: set[str] = set()
    return "\n".join(_saved_unit(line, taken) for line in body.split("\n"))


def _saved_unit(line: str, taken: set[str]) -> str:
    if not (found := SAVED_UNIT.fullmatch(line)):
        return line
    details = [detail.strip() for detail in SAVED_DETAIL.findall(found["details"])]
    others = [detail for detail in details if not detail.startswith('"')]
    melee = next((detail for detail in others if detail in SAVED_MELEE), None)
    unit: Json = {
        "models": int(found["models"]),
        "melee": melee,
        "weapon": any(map(SAVED_MISSILE.search, others)),
        "notes": [detail.strip('"') for detail in details if detail.startswith('"')],
    }
    apply_notes(unit, taken)
    gained = (*unit.get("traits", ()), *([unit["melee"]] if unit["melee"] != melee else ()))
    notes = (f'"{note}"' for note in unit["notes"])
    return f"{found['head']} ({', '.join((*others, *gained, *notes))})"
