"""Turns Discord's users into players, and checks which channels they can see."""

import asyncio
from collections.abc import Sequence
from typing import Any

import discord

from bot.gateway.messages import UNREACHABLE
from bot.ui.markup import sanitise
from rules.core.players import Player
from rules.core.refusal import Refusal

User = discord.Member | discord.User
WAIT_SECONDS = 4
MOST_ASKED = 25  # of Discord at once, which allows the whole bot 50 requests a second
# Overdue checks run on. Cancelled during a global rate limit, discord.py would never send again.
_checks: set[asyncio.Task[bool]] = set()


def player_of(user: User) -> Player:
    return Player(str(user.id), sanitise(user.display_name) or user.name)


def opponent_of(user: User, interaction: discord.Interaction[Any]) -> Player:
    """Return the player picked in a command, refusing one who cannot play in this channel."""
    player, place = player_of(user), interaction.channel
    if user.bot:
        raise Refusal("A bot cannot take a seat. To play me, use `/game new opponent:computer`.")
    if not isinstance(user, discord.Member):
        raise Refusal(f"{player.name} is not here. Ask in a server that you are both in.")
    # Roles and channels are known only in a server that the bot is in.
    listed = place.parent_id if isinstance(place, discord.Thread) else interaction.channel_id
    channel = user.guild.get_channel(listed or 0)
    if channel and not channel.permissions_for(user).view_channel:
        raise Refusal(f"{player.name} cannot see this channel. Ask in one that you both can.")
    return player


async def seen_by(interaction: discord.Interaction[Any], channels: Sequence[str]) -> list[str]:
    """Return the channels that the user can see. One that cannot be checked in time is left out."""
    known = {each: _sees_by_cache(interaction, int(each)) for each in channels}
    unknown = [each for each, seen in known.items() if seen is None][:MOST_ASKED]
    asked = {each: asyncio.create_task(_sees_by_asking(interaction, int(each))) for each in unknown}
    for task in asked.values():
        _checks.add(task)
        task.add_done_callback(_checks.discard)
    if asked:
        await asyncio.wait(asked.values(), timeout=WAIT_SECONDS)
    known |= {each: task.done() and task.result() for each, task in asked.items()}
    return [each for each in channels if known[each]]


def _sees_by_cache(interaction: discord.Interaction[Any], channel: int) -> bool | None:
    """Return whether the user sees a channel, or None if Discord must be asked.

    An archived thread, for example, is in no cache.
    """
    if channel == interaction.channel_id:
        return True
    guild = interaction.client.get_guild(interaction.guild_id)
    if not guild:  # it has the commands, and not the bot
        return False
    place = guild.get_channel_or_thread(channel)
    return _sees_by_permissions(place, interaction.user) if place else None


def _sees_by_permissions(place: object, user: discord.User | discord.Member) -> bool | None:
    """Return whether the user sees a channel, or None if that depends on being a private thread's
    member.
    """
    thread = place if isinstance(place, discord.Thread) else None
    channel = thread.parent if thread else place
    if not (isinstance(channel, discord.abc.GuildChannel) and isinstance(user, discord.Member)):
        return False
    may = channel.permissions_for(user)
    if may.view_channel and thread and thread.is_private() and not may.manage_threads:
        return None
    return may.view_channel


async def _sees_by_asking(interaction: discord.Interaction[Any], channel: int) -> bool:
    client = interaction.client
    try:
        place = client.get_channel(channel) or await client.fetch_channel(channel)
        seen = _sees_by_permissions(place, interaction.user)
        return bool(await place.fetch_member(interaction.user.id)) if seen is None else seen
    except (*UNREACHABLE, discord.InvalidData):
        return False
