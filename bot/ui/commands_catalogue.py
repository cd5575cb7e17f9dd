"""The declared commands, found by name in the `cogs` package."""

import importlib
import pkgutil
from functools import cache

from discord import app_commands
from discord.ext import commands

from bot.ui.commands import Command


def make_cogs() -> list[commands.Cog]:
    """One of each cog. A module's cog is the class that it defines."""
    names = (each.name for each in pkgutil.iter_modules(importlib.import_module("cogs").__path__))
    modules = [importlib.import_module(f"cogs.{name}") for name in names]
    return [
        kind()
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, commands.CogMeta) and kind.__module__ == module.__name__
    ]


@cache
def catalogue() -> dict[str, Command]:
    """Every command, by its full name."""
    found = (each for cog in make_cogs() for each in cog.walk_app_commands())
    return {each.qualified_name: each for each in found if isinstance(each, app_commands.Command)}


def usage(command: Command) -> str:
    options = (o.display_name if o.required else f"[{o.display_name}]" for o in command.parameters)
    return " ".join((f"/{command.qualified_name}", *options))
