"""Tells Discord about the commands, only when they have changed."""

import logging
from collections.abc import Iterable
from typing import Any

import discord
from discord import app_commands

from bot.base.problem import Problem
from bot.gateway.messages import UNREACHABLE
from bot.ui.commands import catalogue

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    read_message_history=True,
    send_messages=True,
    attach_files=True,
    send_messages_in_threads=True,
    create_public_threads=True,
)
# Undeclared, these follow the portal, which lets a user install the commands without the bot.
# `fetch_commands` misreads both, so a change here is registered only with a change to a command.
INSTALLS = app_commands.AppInstallationType(guild=True, user=False)
CONTEXTS = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False)

Tree = app_commands.CommandTree[Any]
Outline = tuple[str, str, list[Any]]  # a name, a description, and the parts or details


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


async def register(tree: Tree, guild_id: int | None) -> dict[str, int]:
    """Register the commands everywhere, or only in the given server. Return their ids by name."""
    guild = discord.Object(guild_id) if guild_id else None
    try:
        if guild:
            tree.copy_global_to(guild=guild)
            tree.clear_commands(guild=None)
        ids = await _sync_if_changed(tree, guild) if guild else {}
        ids |= await _sync_if_changed(tree, None)
    except discord.HTTPException as error:
        if error.status >= 500:
            raise
        if guild and error.status in (403, 404):
            raise Problem(
                "Discord refused to register the commands: invite the bot to the server that "
                "DISCORD_GUILD_ID names, or leave that setting empty."
            ) from error
        raise Problem(
            f"Discord rejected the commands ({error.status}: {' '.join(error.text.split())}): "
            "check that Guild Install is ticked on the developer portal's Installation page."
        ) from error
    return {name: ids[top] for name in catalogue() if (top := name.split()[0]) in ids}


async def withdraw_from(tree: Tree, guilds: Iterable[discord.abc.Snowflake]) -> None:
    """Remove these servers' own copies of the commands, left by an earlier DISCORD_GUILD_ID."""
    for guild in guilds:
        try:
            if any(each.guild_id == guild.id for each in await tree.fetch_commands(guild=guild)):
                await tree.sync(guild=guild)
                log.info("Removed the old commands of server %d", guild.id)
        except UNREACHABLE as error:
            log.warning("Could not check server %d for old commands: %r", guild.id, error)


async def _sync_if_changed(tree: Tree, guild: discord.Object | None) -> dict[str, int]:
    """Register the commands if Discord's copy differs, and return the top-level ids by name."""
    declared = tree.get_commands(guild=guild, type=discord.AppCommandType.chat_input)
    registered = await tree.fetch_commands(guild=guild)
    ours = {command.name: _outline_declared(command) for command in declared}
    theirs = {command.name: _outline_registered(command) for command in registered}
    if ours != theirs:
        registered = await tree.sync(guild=guild)
        where = f"in server {guild.id}" if guild else "for every server"
        log.info("Registered %d commands %s", len(declared), where)
    return {command.name: command.id for command in registered}


def _outline_declared(command: app_commands.Command[Any, ..., Any] | app_commands.Group) -> Outline:
    """Describe one of the bot's commands in the same form as `_outline_registered`."""
    if isinstance(command, app_commands.Group):
        parts = [_outline_declared(subcommand) for subcommand in command.commands]
    else:
        parts = [
            _outline_option(option.display_name, option, (option.min_value, option.max_value))
            for option in command.parameters
        ]
    return command.name, command.description, parts


def _outline_registered(
    node: app_commands.AppCommand | app_commands.AppCommandGroup | app_commands.Argument,
) -> Outline:
    """Describe Discord's copy of a command, a subcommand or an option."""
    if not isinstance(node, app_commands.Argument):
        return node.name, node.description, [_outline_registered(part) for part in node.options]
    if node.type is discord.AppCommandOptionType.string:
        return _outline_option(node.name, node, (node.min_length, node.max_length))
    return _outline_option(node.name, node, (node.min_value, node.max_value))


def _outline_option(
    name: str,
    option: app_commands.Parameter | app_commands.Argument,
    bounds: tuple[float | None, float | None],
) -> Outline:
    choices = [(choice.name, choice.value) for choice in option.choices]
    details = [option.type, option.required, option.autocomplete, bounds, choices]
    return name, option.description, details
