"""Reads and writes a lore with its named spells, like `lore of fire: Fire Ball / Fiery Blast`."""

import re

from rules.core.magic import Wizardry
from rules.core.refusal import Refusal
from rules.data.magic import MAGIC, SPELLS, spells_of_lore
from rules.parsing.names import find

_LORES = "|".join(MAGIC.lores)
# A list's detail. Any other lore is an army's own, and is left to the players.
LORE_DETAIL = rf"((?:the )?lore(?: of(?: the)?|:) (?:{_LORES})s?(?: ?:.+)?|(?:{_LORES}) lore)"


def find_lore(typed: str) -> str:
    """Return the lore that a player means, or refuse."""

    def spellings(lore: str) -> tuple[str, ...]:
        return (lore, f"lore of {lore}", f"lore of the {lore}", f"lore of {lore}s", f"{lore} lore")

    return find(typed, MAGIC.lores, spellings, "lore")


def find_spells(typed: str, lore: str) -> tuple[str, ...]:
    """Return the spells of a lore that a player has named, or refuse."""
    names, what = spells_of_lore(lore), f"spell in the lore of {lore}"
    parts = filter(None, map(str.strip, re.split(r"[,;/]", typed)))
    found = [find(part, names, lambda key: (key, *SPELLS[key].spellings), what) for part in parts]
    if not found or len(set(found)) < len(found):
        raise Refusal("Name each spell once, with commas between them.")
    return tuple(found)


def read_lore(detail: str) -> Wizardry:
    """Return the lore that a list's detail gives, with any named spells, or refuse."""
    name, _, spells = re.sub(r"(?i)^(?:the )?(?:lore:)? ?", "", detail).partition(":")
    lore = find_lore(name)
    return Wizardry(lore, named=find_spells(spells, lore) if spells else ())


def write_lore(known: Wizardry) -> str | None:
    """Write a wizard's lore as a list's detail, with his named spells but none that he rolled."""
    named = f": {' / '.join(known.named)}" if known.named else ""
    return known.lore and f"lore of {known.lore}{named}"
