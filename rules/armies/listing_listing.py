"""An army as a list gives it, whatever the list's format."""

from rules.record import Record
from rules.units.unit_spec import UnitSpec


class ListedUnit(Record):
    name: str
    spec: UnitSpec  # `joined` is the name of another in the list, and no `profile` means none given
    guesses: tuple[str, ...] = ()  # each in a few words, like "armour 4+, from its equipment"


class Listing(Record):
    units: tuple[ListedUnit, ...]
    skipped: tuple[str, ...] = ()  # what was passed over, such as titles
