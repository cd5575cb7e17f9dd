"""Loads magic.toml and spells/: the numbers of the magic phase, and the spells of each lore."""

from rules.data import FOLDER, load
from rules.data.special_rules import Spell
from rules.record import Record


class Level(Record):
    power: int
    dispel: int
    most: int


class Magic(Record):
    """The whole of magic.toml, which explains each number."""

    lores: tuple[str, ...]
    power_dice: int
    dispel_dice: int
    least_total: int
    matching_dice: int
    stone_dice: int
    highest_casting: int
    levels: tuple[Level, ...]


MAGIC = load("magic", Magic)
_LOADED = {
    name: spell
    for path in FOLDER.glob("spells/*.toml")
    for name, spell in load(f"spells/{path.stem}", dict[str, Spell]).items()
}
# The spells of every lore, by name, in the order of the lores and of their numbers.
SPELLS = {
    name: spell
    for lore in MAGIC.lores
    for name, spell in sorted(_LOADED.items(), key=lambda pair: pair[1].number)
    if spell.lore == lore
}


def spells_of_lore(lore: str) -> list[str]:
    """Return the names of a lore's spells, in the order that a D6 picks them."""
    return [name for name, spell in SPELLS.items() if spell.lore == lore]
