"""The tree that a roster is, whether it came as XML or JSON: forces, selections and profiles."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct, field

from rules.armies.inference.profile_rows import distinct_rows
from rules.armies.listing import ProfileRow
from rules.units.vocabulary import VOCABULARY, mentions

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Points = Annotated[float, Meta(ge=-1e9, le=1e9)]
# New Recruit's JSON makes a number of any text that looks like one.
Text = str | int | float
COLUMNS = VOCABULARY.columns
POINTS = ("pts", "points", "pt")
CASTING_DICE = ("casting dice", "power dice")


class Named(Struct, rename="camel", frozen=True, dict=True):
    label: Text = field(name="name", default="")
    hidden: bool = False  # a rule or profile that belongs to an option which was not bought

    @property
    def name(self) -> str:
        return str(self.label).strip()


class Characteristic(Named, frozen=True):
    content: Text | None = field(name="$text", default=None)
    value: Text = ""  # some rosters give the text in this attribute instead

    @property
    def text(self) -> str:
        return str(self.value if self.content is None else self.content)


class Profile(Named, frozen=True):
    """A table of any kind: a model's characteristics, a weapon, a spell or a rule."""

    type_name: str = ""
    characteristics: tuple[Characteristic, ...] = ()

    def column(self, headings: tuple[str, ...]) -> str | None:
        """Return the text under any of these headings, or None if the profile has none of them."""
        wanted = [heading.lower() for heading in headings]
        return next(
            (cell.text for cell in self.characteristics if cell.name.lower() in wanted), None
        )

    def has_type(self, *types: str) -> bool:
        return mentions(self.type_name, types)

    @cached_property
    def cells(self) -> tuple[str, ...]:
        """A model's nine characteristics, or nothing if this is another kind of profile."""
        if len(self.characteristics) < len(COLUMNS.profile):
            return ()
        cells = [self.column(headings) for headings in COLUMNS.profile]
        return () if None in cells else tuple(map(str, cells))


class Rule(Named, frozen=True):
    description: Text | None = ""

    @property
    def text(self) -> str:
        return str(self.description or "")


class Cost(Named, frozen=True):
    value: Points = 0


class Priced(Named, frozen=True):
    costs: tuple[Cost, ...] = ()

    @property
    def points(self) -> float | None:
        """Its own price for its whole number, or None if it has none. Magic dice are costs too."""
        prices = [cost.value for cost in self.costs if cost.name.lower() in POINTS]
        return sum(prices) if prices else None

    @property
    def casting_dice(self) -> int:
        return round(sum(cost.value for cost in self.costs if cost.name.lower() in CASTING_DICE))


class Selection(Priced, frozen=True):
    """A node of the tree. Catalogues disagree on its `type`, so that is only a hint."""

    type: str = "upgrade"
    number: Count = 1  # already multiplied by the numbers above it
    group: Text = ""  # the headings that it was chosen under, joined by ::
    custom_name: Text = ""
    all_rules: tuple[Rule, ...] = field(name="rules", default=())
    all_profiles: tuple[Profile, ...] = field(name="profiles", default=())
    categories: tuple[Named, ...] = ()
    selections: tuple["Selection", ...] = ()

    @cached_property
    def children(self) -> list["Selection"]:
        return [child for child in self.selections if child.number]

    @cached_property
    def rules(self) -> list[Rule]:
        return [rule for rule in self.all_rules if not rule.hidden]

    @cached_property
    def profiles(self) -> list[Profile]:
        return [profile for profile in self.all_profiles if not profile.hidden]

    @property
    def groups(self) -> list[str]:
        return str(self.group).split("::")

    @cached_property
    def rows(self) -> tuple[ProfileRow, ...]:
        """The models' profiles that hang on this selection."""
        bases = (each.column(COLUMNS.base) for each in self.profiles if each.has_type("base"))
        base = next(bases, None)
        rows = (
            ProfileRow(
                profile.name,
                profile.cells,
                armour=profile.column(COLUMNS.armour) or "",
                ward=profile.column(COLUMNS.ward) or "",
                size=profile.column(COLUMNS.size) or "",
                base=profile.column(COLUMNS.base) or base or "",
            )
            for profile in self.profiles
            if profile.cells
        )
        return distinct_rows(rows)

    def walk(self) -> Iterator["Selection"]:
        """Yield this selection and all that was chosen under it, in the order of the file."""
        waiting = [self]
        while waiting:
            yield (selection := waiting.pop())
            waiting += reversed(selection.children)


class Force(Priced, frozen=True):
    catalogue_name: str = ""
    selections: tuple[Selection, ...] = ()
    forces: tuple["Force", ...] = ()

    def walk(self) -> Iterator["Force"]:
        yield self
        for force in self.forces:
            yield from force.walk()


class Roster(Force, frozen=True):
    """The root of the tree. Its points are the total that the program added up."""

    game_system_name: str = ""
