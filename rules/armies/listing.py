"""The records that army lists are read into.

Another program's list becomes an `Entry` for each unit, in that list's own words, and
`inference` turns those into a `Listing`. A typed list is read straight into a `Listing`.
"""

from rules.core.limits import LIMITS
from rules.core.refusal import Refusal
from rules.core.words import number, quoted
from rules.data.special_rules import OwnRules
from rules.record import Record, replace
from rules.units.unit_spec import UnitSpec


class ProfileRow(Record):
    """A printed profile, which may be the troops', a champion's, a mount's or a machine's."""

    name: str
    cells: tuple[str, ...]  # its nine characteristics, as printed
    is_mount: bool = False  # where the list says so
    armour: str = ""
    ward: str = ""
    size: str = ""
    base: str = ""
    is_own: bool = False  # where the list shows that the unit's ordinary models use it
    is_champion: bool = False  # where the list shows that it is the champion's


class ListedCrew(Record):
    """Those of a chariot's crew whom a list names together, with what only they carry."""

    row: str  # the name of their profile, or "" if the list does not show which it is
    number: int
    options: tuple[str, ...] = ()


class Entry(Record):
    """One unit as another program's list describes it."""

    name: str
    kind: str = ""  # its name in the army book, if the player gave it another
    models: int = 1  # the number of models or of machines, never counting a machine's crew
    crew: int = 0
    points: float | None = None
    mount_points: float = 0  # how much of that is for a character's mount, where the list says
    army: str = ""
    categories: tuple[str, ...] = ()  # headings and troop types
    options: tuple[str, ...] = ()  # what its ordinary models carry
    rules: tuple[str, ...] = ()
    item_rules: tuple[str, ...] = ()  # those of its rules that come only from a weapon or an item
    magic_weapons: tuple[str, ...] = ()  # those of its options that the list marks as such
    extras: tuple[str, ...] = ()  # the options and rules of a champion, a mount and the like
    mount: str = ""
    rows: tuple[ProfileRow, ...] = ()  # the row most likely to be the unit's own comes first
    suits: tuple[int, ...] = ()  # saves that the list gives for its armour
    texts: tuple[tuple[str, str], ...] = ()  # its rules' and items' names, and what they do
    guesses: tuple[str, ...] = ()
    extra_texts: tuple[tuple[str, str], ...] = ()  # the same as `texts`, for its extras
    steeds: int = 0  # of all its chariots together, where the list counts them
    crews: tuple[ListedCrew, ...] = ()
    copies: int = 1  # how many regiments alike share its models and points
    is_machine: bool = False  # where the list shows that it is one, whatever its name
    handlers: "Entry | None" = None  # of a pack, whose `models` are then only its beasts
    command: tuple[str, ...] = ()  # its bearers and banners, which only one of its chariots has
    casting_dice: int = 0  # that a roster gives the model itself, and not its items or its rank
    spells: tuple[tuple[str, str], ...] = ()  # those that a roster prints, by name and text

    @property
    def book_name(self) -> str:
        """The unit's name in its army book."""
        return self.kind or self.name


class ListedUnit(Record):
    """One unit in the bot's own terms, ready to be added to a game."""

    name: str
    spec: UnitSpec  # `joined` is the name of another in the list, and no `profile` means none given
    guesses: tuple[str, ...] = ()  # each in a few words, like "armour 4+, from its equipment"

    def split(self, pieces: int, models: int) -> list["ListedUnit"]:
        """Return this many units of this many models, which share its points."""
        check_unit_count(pieces)
        points = self.spec.points
        # The odd points go to the first of them, so that the total stands.
        shares = (points and (points + n) // pieces for n in reversed(range(pieces)))
        return [replace(self, spec=replace(self.spec, models=models, points=s)) for s in shares]


class Listing(Record):
    """A whole army list that has been read."""

    units: tuple[ListedUnit, ...]
    skipped: tuple[str, ...] = ()  # what was passed over, such as titles
    edition: str = ""  # the edition that it was written for, like "The Old World", if not the sixth
    mismatches: tuple[str, ...] = ()  # a sentence for each disagreement with the list's own figures
    suggested: tuple[tuple[str, str], ...] = ()  # rules' names, and the effects their texts state
    own_rules: OwnRules = ()  # the definitions that came with the list


def check_unit_count(units_so_far: int) -> None:
    """Refuse a list as soon as it has too many units, since one short line can make hundreds."""
    if units_so_far > LIMITS.units:
        raise Refusal(f"A game holds at most {LIMITS.units} units, and that list has more.")


def separate_unit_guess(parent: str) -> str:
    """Return the guess for a unit that its list includes in another's entry and price."""
    return f"a unit apart from {quoted(parent)}, whose price includes it"


def shared_entry_guess(units: int) -> str:
    """Return the guess for each of several regiments that a list gives as one entry."""
    return f"one of {units} units in its entry, which share its models and points"


def total_mismatch(stated: float, found: float) -> str:
    """Return the sentence for a list whose own total is not the sum of its units."""
    return f"The list says {number(stated)} points, but its units add up to {number(found)}."
