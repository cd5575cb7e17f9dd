"""Declaring a command once, for Discord, the terminal, `/help` and the docs.

A cog's method turns its options into an order or a query, and never sees an interaction. Its
docstring describes the command and, under Args, each option. Annotations are read at run time,
so a cog cannot use `from __future__ import annotations`.
"""

import functools
import importlib
import inspect
import pkgutil
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Annotated, Any, get_args

import discord
from discord import app_commands
from discord.ext import commands

from bot.ui.markup import sanitise
from bot.ui.queries.club import SavedKind
from bot.ui.queries.general import Query
from rules.core.limits import LIMITS
from rules.core.orders import Order
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.parsing.lists import is_list
from rules.parsing.names import LABEL_MARK, unaccented

Request = Order | Query
Command = app_commands.Command[Any, ..., None]
MOST_SUGGESTIONS = 25
LONGEST_SUGGESTION = 100
_DETAILS_IN_LIST = re.compile(f"{LABEL_MARK.rstrip()}[^,;\n]*")


class Names(app_commands.Transformer[Any]):
    """A text option with completion.

    `offer` returns each value with a few words about it. If `listed` is set, the option takes a
    comma-separated list. If `shelf` names a kind of saved item, the caller's are offered too.
    """

    def __init__(
        self,
        offer: Callable[[State], Iterable[tuple[str, str]]],
        listed: bool = False,
        shelf: SavedKind | None = None,
    ) -> None:
        self._offer = offer
        self._listed = listed
        self.shelf = shelf

    def suggest(
        self, state: State, typed: str, saved: Iterable[tuple[str, str]] = ()
    ) -> list[tuple[str, str]]:
        """Return a (label, value) pair for each suggestion that matches the typed text.

        In a list, the item after the last comma is the one completed.
        """
        head, comma, tail = (
            self.without_details(typed).rpartition(",") if self._listed else ("", "", typed)
        )
        prefix, wanted = f"{head}{comma} " if comma else "", unaccented(tail)
        found = [
            (self._label(prefix + value, about), prefix + value)
            for value, about in (*self._offer(state), *saved)
            if wanted in unaccented(f"{value} {about}")
            and len(prefix + value) <= LONGEST_SUGGESTION
        ]
        return sorted(found, key=lambda pair: wanted not in unaccented(pair[1]))[:MOST_SUGGESTIONS]

    def _label(self, value: str, about: str) -> str:
        if self._listed:  # a comma must always mean the next pick
            about = about.replace(", ", LABEL_MARK)
        return f"{value}{LABEL_MARK if about else ''}{about}"[:LONGEST_SUGGESTION]

    def without_details(self, typed: str) -> str:
        """Strip the descriptions from an option's text, since a client may send a whole label."""
        if self._listed:
            return _DETAILS_IN_LIST.sub("", typed)
        return typed if is_list(typed) else typed.partition(LABEL_MARK)[0]

    async def transform(self, interaction: discord.Interaction[Any], value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: discord.Interaction[Any], value: int | float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        client = interaction.client
        viewer = Player(str(interaction.user.id), "")
        state = await client.dispatcher.state_of(str(interaction.channel_id), viewer)
        saved = await client.saved_names(interaction, self.shelf) if self.shelf else {}
        suggestions = self.suggest(state, str(value), saved.items())
        return [app_commands.Choice(name=label, value=name) for label, name in suggestions]


class Upload(app_commands.Transformer[Any]):
    """An attachment on Discord and a path in the terminal. The cog gets its bytes."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.attachment

    async def transform(
        self, interaction: discord.Interaction[Any], value: discord.Attachment, /
    ) -> discord.Attachment:
        return value  # fetched later, once a slow download can be deferred


File = Annotated[bytes, Upload()]


class Mention(app_commands.Transformer[Any]):
    """A member picked on Discord, and a name in the terminal. The cog gets a player."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.user

    async def transform(
        self, interaction: discord.Interaction[Any], value: discord.Member | discord.User, /
    ) -> discord.Member | discord.User:
        return value  # checked later, where a refusal can be answered


Opponent = Annotated[Player, Mention()]


def check_file_size(size: int) -> None:
    """Refuse an attachment that is over the size limit."""
    if size > LIMITS.file_bytes:
        megabytes = LIMITS.file_bytes / 2**20
        raise Refusal(f"That file is over {megabytes:g} MB. Send just the list or the scenario.")


def command(name: str) -> Callable[[Callable[..., Request]], Command]:
    """Return a decorator that turns a cog's method into the slash command with this name."""

    def declare(method: Callable[..., Request]) -> Command:
        @functools.wraps(method)
        async def on_discord(
            _: object, interaction: discord.Interaction[Any], /, **options: Any
        ) -> None:
            await interaction.client.serve_command(interaction, options)

        cog, *options = inspect.signature(method).parameters.values()
        interaction = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
        vars(on_discord)["__signature__"] = inspect.Signature([cog, interaction, *options])
        spelled = {option.name: option.name.rstrip("_").replace("_", "-") for option in options}
        app_commands.rename(**spelled)(on_discord)
        extras = {
            "method": method,
            "names": {option.name: _names_in(option.annotation) for option in options},
        }
        return app_commands.Command(
            name=name, description=_summary(method), callback=on_discord, extras=extras
        )

    return declare


def _summary(method: Callable[..., Request]) -> str:
    return " ".join(inspect.cleandoc(method.__doc__ or "").partition("\n\n")[0].split())


def _names_in(annotation: object) -> Names | None:
    """Return the `Names` transformer inside an option's annotation, if it has one."""
    if isinstance(annotation, Names):
        return annotation
    return next(filter(None, map(_names_in, get_args(annotation))), None)


def names_for(command: Command, option: app_commands.Parameter) -> Names | None:
    """Return the completion for one of a command's options, if it has any."""
    names: Names | None = command.extras["names"][option.name]
    return names


def request_from(command: Command, options: Mapping[str, object]) -> Request:
    """Sanitise a command's options, and return the order or query that its method builds."""
    safe = dict(options)
    for name, value in options.items():
        if isinstance(value, str):
            names = command.extras["names"][name]
            safe[name] = sanitise(names.without_details(value) if names else value).strip()
    request: Request = command.extras["method"](command.binding, **safe)
    return request


def make_cogs() -> list[commands.Cog]:
    """Return an instance of every cog class that is defined in the `cogs` package."""
    names = (
        module.name for module in pkgutil.iter_modules(importlib.import_module("cogs").__path__)
    )
    modules = [importlib.import_module(f"cogs.{name}") for name in names]
    return [
        kind()
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, commands.CogMeta) and kind.__module__ == module.__name__
    ]


@cache
def catalogue() -> dict[str, Command]:
    """Return every command, by its full name."""
    found = (command for cog in make_cogs() for command in cog.walk_app_commands())
    return {
        command.qualified_name: command
        for command in found
        if isinstance(command, app_commands.Command)
    }


def usage(command: Command) -> str:
    """Return a command's usage line, with its optional options in brackets."""
    options = (o.display_name if o.required else f"[{o.display_name}]" for o in command.parameters)
    return " ".join((f"/{command.qualified_name}", *options))
