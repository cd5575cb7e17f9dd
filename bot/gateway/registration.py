"""Telling Discord about the commands, only when they have changed."""

import logging
from collections.abc import Iterable, Mapping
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
INSTALLS = app_commands.AppInstallationType(guild=True, user=False)
CONTEXTS = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False)

Tree = app_commands.CommandTree[Any]


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


async def register(tree: Tree, guild_id: int | None) -> dict[str, int]:
    """Register the commands everywhere, or else only in that server. Returns each one's id."""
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
    ours = [each.to_dict(tree) for each in tree.get_commands(guild=guild)]
    # Read raw, since `fetch_commands` garbles contexts and installs that include 0.
    http, application = tree.client.http, tree.client.application_id
    theirs = await (
        http.get_guild_commands(application, guild.id)
        if guild
        else http.get_global_commands(application)
    )
    fields = {key for each in ours for key in each} - {"dm_permission"}  # contexts replaced it
    if guild:  # these apply only to global commands
        fields -= {"contexts", "integration_types"}

    def outline(commands: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
        return {each["name"]: _tidied({key: each.get(key) for key in fields}) for each in commands}

    if outline(ours) == outline(theirs):
        return {each["name"]: int(each["id"]) for each in theirs}
    registered = await tree.sync(guild=guild)
    where = f"in server {guild.id}" if guild else "for every server"
    log.info("Registered %d commands %s", len(ours), where)
    return {each.name: each.id for each in registered}


def _tidied(node: Any) -> Any:
    """A command without what is false or empty, which Discord drops. A bound of 0 stays."""
    if isinstance(node, list):
        return [_tidied(each) for each in node]
    if not isinstance(node, dict):
        return node
    return {
        key: _tidied(value)
        for key, value in node.items()
        if value is not False and value not in (None, [], {}) and not key.endswith("_localized")
    }
