"""Tells a channel which permissions the bot lacks there, and how to grant them."""

from typing import Any

import discord

from bot.gateway.messages import LONGEST_MESSAGE, message_text
from bot.gateway.registration import invite_link
from bot.ui.markup import discord_length, small
from bot.ui.reply import Reply
from rules.core.words import join_words
from rules.record import replace

Interaction = discord.Interaction[Any]


def with_notices(reply: Reply, interaction: Interaction, refused: bool) -> Reply:
    """Add notes about missing permissions to a reply, and drop files that it may not attach.

    `refused` says that the channel has refused one of the bot's posts.
    """
    notices = []
    if (reply.files or reply.pictures) and not interaction.app_permissions.attach_files:
        notices.append("I need the Attach Files permission here to send maps and files.")
        reply = replace(reply, files={}, pictures={})
    if any(len(data) > interaction.filesize_limit for data in reply.files.values()):
        notices.append("The file is too big for this server, so it follows compressed.")
    if notice := _posting_notice(interaction, bool(reply.shows), refused):
        notices.append(notice)
    for notice in notices:
        longer = replace(reply, lines=[*reply.lines, small(notice)])
        # Only a full page that pings many players has no room.
        if discord_length(message_text(longer)) <= LONGEST_MESSAGE:
            reply = longer
    return reply


def _posting_notice(interaction: Interaction, saved: bool, refused: bool) -> str | None:
    """Return a warning if the bot cannot post reminders or late results in this channel.

    Missing permissions are mentioned only if something was saved, or a post was refused.
    """
    if interaction.guild_id and not interaction.client.get_guild(interaction.guild_id):
        return (
            "I am not a member of this server, so I cannot post reminders or delayed results. "
            f"A server manager can add me at `{invite_link(interaction.application_id)}`"
        )
    if refused:
        advice = _how_to_allow_posts(interaction)
        return f"Discord refused a reminder or delayed result of mine here. {advice}"
    if saved and (lacks := _missing_permissions(interaction)):
        return f"I need {lacks} here to post reminders and delayed results."
    return None


def _how_to_allow_posts(interaction: Interaction) -> str:
    channel = interaction.channel
    if not interaction.guild_id:
        return "Unblock me, and allow direct messages from a server that we share."
    if lacks := _missing_permissions(interaction):
        return f"I need {lacks} here."
    if isinstance(channel, discord.Thread) and channel.locked:
        return "Unlock this thread."
    if isinstance(channel, discord.Thread) and channel.is_private():
        return "Mention me once in this private thread, which adds me to it."
    return "Check that I may view this channel and post in it, and that AutoMod lets me."


def _missing_permissions(interaction: Interaction) -> str:
    if not interaction.guild_id:
        return ""
    allowed = interaction.app_permissions
    needed = {"View Channel": allowed.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = allowed.send_messages_in_threads
    else:
        needed["Send Messages"] = allowed.send_messages
    return join_words(name for name, granted in needed.items() if not granted)
