"""Discord's users as players."""

from typing import Any

import discord

from bot.ui.markup import sanitise
from rules.core.players import Player
from rules.core.refusal import Refusal

User = discord.Member | discord.User


def player_of(user: User) -> Player:
    return Player(str(user.id), sanitise(user.display_name) or user.name)


def opponent_of(user: User, interaction: discord.Interaction[Any]) -> Player:
    """Someone picked in a command, who must be able to play where it was given."""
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
