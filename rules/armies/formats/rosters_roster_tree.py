"""The tree that BattleScribe and New Recruit save, as far as the bot reads it."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct, field

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Points = Annotated[float, Meta(ge=-1e9, le=1e9)]


class Named(Struct, rename="camel"):
    # New Recruit's JSON makes a number of any text that looks like one.
    label: str | int | float = field(name="name", default="")

    @property
    def name(self) -> str:
        return str(self.label).strip()


class Characteristic(Named):
    content: str | int | float | None = field(name="$text", default=None)
    value: str | int | float = ""  # where older rosters have it

    @property
    def text(self) -> str:
        return str(self.value if self.content is None else self.content)


class Profile(Named):
    type_name: str = ""
    characteristics: tuple[Characteristic, ...] = ()

    def column(self, headings: tuple[str, ...]) -> str | None:
        wanted = [heading.lower() for heading in headings]
        return next((c.text for c in self.characteristics if c.name.lower() in wanted), None)


class Rule(Named):
    description: str | int | float | None = ""


class Cost(Named):
    value: Points = 0


class Selection(Named):
    type: str = "upgrade"
    number: Count = 1
    custom_name: str | int | float = ""
    costs: tuple[Cost, ...] = ()
    rules: tuple[Rule, ...] = ()
    profiles: tuple[Profile, ...] = ()
    categories: tuple[Named, ...] = ()
    selections: tuple["Selection", ...] = ()

    def walk(self) -> Iterator["Selection"]:
        """Itself and all that was chosen under it, in the order of the file."""
        waiting = [self]
        while waiting:
            yield (selection := waiting.pop())
            waiting += (each for each in reversed(selection.selections) if each.number)


class Force(Named):
    catalogue_name: str = ""
    selections: tuple[Selection, ...] = ()
    forces: tuple["Force", ...] = ()

    def walk(self) -> Iterator["Force"]:
        yield self
        for force in self.forces:
            yield from force.walk()


class Roster(Force):
    game_system_name: str = ""
