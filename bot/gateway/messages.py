"""A reply as a Discord message."""

import io
from collections.abc import Mapping
from typing import Any

import aiohttp
import discord

from bot.base.spool import Content
from bot.protocol.markup import to_markdown
from bot.protocol.reply import Form, Reply

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)  # a timeout is an OSError
# How long a message is waited for. discord.py goes on retrying a server error for 25 s.
SEND_SECONDS = 7


def mentions(reply: Reply) -> str:
    return " ".join(f"<@{player.id}>" for player in reply.ping)


def message_text(reply: Reply) -> str:
    head, newline, rest = to_markdown(reply.text).partition("\n")
    return f"{head}  {mentions(reply)}".rstrip() + newline + rest


def message_of(reply: Reply) -> dict[str, Any]:
    """The arguments for sending a reply, by any route. Only those in `ping` are pinged."""
    pinged = [discord.Object(player.id) for player in reply.ping]
    message: dict[str, Any] = {
        "content": message_text(reply),
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, users=pinged, replied_user=False
        ),
    }
    if reply.buttons:
        message["view"] = _view_of(reply)
    if reply.files:
        message["files"] = files_of(reply.files)
    return message


def files_of(files: Mapping[str, Content]) -> list[discord.File]:
    return [
        discord.File(io.BytesIO(data) if isinstance(data, bytes) else data.path, name)
        for name, data in files.items()
    ]


def _view_of(reply: Reply) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in reply.buttons:
        style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
        view.add_item(discord.ui.Button(label=button.label, custom_id=button.id, style=style))
    # discord.py remembers a running view for ever. Presses are found by their id instead.
    view.stop()
    return view


def modal_of(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=form.button.label, custom_id=form.button.id, timeout=None)
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        style=discord.TextStyle.paragraph, placeholder=form.example, custom_id="text"
    )
    modal.add_item(discord.ui.Label(text="One a line", component=box))
    modal.stop()
    return modal
