"""Declares the `/terrain` commands."""

import re
from typing import Literal

from discord.ext.commands import GroupCog

from bot.ui.commands import Request, command
from bot.ui.queries.general import ListTerrain, PasteTerrain
from cogs import bounds, options
from rules import Refusal
from rules.board.terrain.adding import AddBattlefield, AddTerrain, merge_typed_terrain
from rules.data.fire import Category
from rules.parsing.lists import is_list
from rules.parsing.names import plain_text
from rules.table.random_terrain import RandomTerrain
from rules.table.terrain_corrections import LinkTerrain, RemoveTerrain, SetTerrain


class Terrain(GroupCog, name="terrain", description="What can burn, and what is near what"):
    @command("add")
    def add(
        self,
        kind: options.Kind | None = None,
        name: bounds.Name | None = None,
        category: Category | None = None,
        length: bounds.Length | None = None,
        near: options.Sections | None = None,
        at: str | None = None,
        heading: options.Heading | None = None,
    ) -> Request:
        """Add a piece of terrain. With no options, paste in a whole battlefield.

        Args:
            kind: Like hedge, house, island or reef; or a whole list, with ; between its lines
            name: What to call it
            category: How readily it burns, if not as its kind usually does
            length: In inches; a long piece burns in sections
            near: What is within an inch of it, with commas between
            at: Its middle on the map, in inches east and north, like 30,20
            heading: The way that its length runs; by default east
        """
        details = (category, length, near, at, heading)
        if any(detail is not None for detail in (name, *details)):
            if not kind or is_list(kind):
                raise Refusal("Give one `kind` with those options, or else a list by itself.")
            order = AddTerrain(kind, name, *details)
            # `kind` may itself hold a name or a length, as a line of a list does.
            is_bare_kind = name and not re.search(r"\d", plain_text(kind))
            return order if is_bare_kind else merge_typed_terrain(kind, order)
        return AddBattlefield(kind) if kind else PasteTerrain()

    @command("random")
    def random(self, theme: options.Theme | None = None) -> Request:
        """Lay a fair battlefield, or islands and reefs at sea, in place of what there is.

        Args:
            theme: On land; by default one that suits the season
        """
        return RandomTerrain(theme)

    @command("link")
    def link(self, first: options.Section, second: options.Section) -> Request:
        """Say that two pieces are within an inch of each other.

        Args:
            first: One piece or section
            second: The other
        """
        return LinkTerrain(first, second)

    @command("unlink")
    def unlink(self, first: options.Section, second: options.Section) -> Request:
        """Say that two pieces are more than an inch apart.

        Args:
            first: One piece or section
            second: The other
        """
        return LinkTerrain(first, second, near=False)

    @command("set")
    def set(
        self,
        terrain: options.Piece,
        name: bounds.Name | None = None,
        category: Category | None = None,
        fire: Literal["unburnt", "burning", "burnt"] | None = None,
        at: str | None = None,
        heading: options.Heading | None = None,
    ) -> Request:
        """Correct a piece of terrain, in public.

        Args:
            terrain: A whole piece, or one numbered section
            name: The piece's new name
            category: How readily it burns
            fire: Whether it is alight
            at: The whole piece's middle on the map, like 30,20
            heading: The way that its length runs
        """
        return SetTerrain(terrain, name, category, fire, at, heading)

    @command("remove")
    def remove(self, terrain: options.Piece) -> Request:
        """Take terrain off the table.

        Args:
            terrain: A whole piece, or one numbered section
        """
        return RemoveTerrain(terrain)

    @command("list")
    def list(self) -> Request:
        """List the terrain and its neighbours."""
        return ListTerrain()
