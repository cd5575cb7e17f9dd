"""Finds the newest message and its blue button."""

import discord

from bot.ui.reply import Button
from tests.support.table import Said


def primary_button_of(said: Said) -> Button:
    (blue,) = (button for button in (said.reply.panel or said.reply).buttons if button.primary)
    return blue


def newest_message(server, viewer=None):
    return server.channel.history(viewer=viewer or server.ana)[-1]


def primary_label(message):
    buttons = (component for row in message.components for component in row.children)
    (blue,) = (b for b in buttons if getattr(b, "style", None) is discord.ButtonStyle.primary)
    return blue.label
