"""Telling Discord about the commands, only when they have changed."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


async def register(tree: app_commands.CommandTree[Any], guild_id: int | None) -> None:
    guild = discord.Object(guild_id) if guild_id else None
    if guild:
        tree.copy_global_to(guild=guild)
    ours = [_outline(each.to_dict(tree)) for each in tree.get_commands(guild=guild)]
    theirs = [_outline(each.to_dict()) for each in await tree.fetch_commands(guild=guild)]
    if sorted(ours) != sorted(theirs):
        await tree.sync(guild=guild)
        log.info("Registered %d commands with Discord", len(ours))


def _outline(node: Mapping[str, Any]) -> tuple[object, ...]:
    """The parts of a command that we declare.

    Discord adds others, and drops those that are false or empty.
    """
    choices: Iterable[Mapping[str, Any]] = node.get("choices") or ()
    return (
        node["name"],
        node["description"],
        node.get("type", 1),
        bool(node.get("required")),
        bool(node.get("autocomplete")),
        [(choice["name"], choice["value"]) for choice in choices],
        [_outline(option) for option in node.get("options") or ()],
    )
