"""Turns a reply into a Discord message: its text, buttons, menus, form and files."""

import gzip
import io
import re
import shutil
from collections.abc import Mapping, Sequence
from typing import Any

import aiohttp
import discord

from bot.base.spool import Content, Spool, open_content
from bot.maps.alt_text import alt_text
from bot.ui.buttons import is_look_back_button
from bot.ui.fitting import rows_of
from bot.ui.markup import discord_length, to_markdown
from bot.ui.queries.general import Query
from bot.ui.reply import Button, Form, Picture, Reply

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)  # a timeout is an OSError
# How long a message is waited for. discord.py goes on retrying a server error for 25 s.
SEND_SECONDS = 7
COMMAND = re.compile(r"`/([a-z -]+)`")
LONGEST_MESSAGE = 2000
MOST_FILES = 10  # in a message
BLOCK = 1 << 16


def mentions(reply: Reply) -> str:
    return " ".join(f"<@{player.id}>" for player in reply.ping)


def message_text(reply: Reply, commands: Mapping[str, int] | None = None) -> str:
    """Return a reply's Markdown, with its pings on the first line.

    `commands` has the ids that make commands' names clickable, which is done if there is room.
    """
    head, newline, rest = to_markdown(reply.text).partition("\n")
    text = f"{head}  {mentions(reply)}".rstrip() + newline + rest

    def clickable(found: re.Match[str]) -> str:
        number = commands.get(found[1]) if commands else None
        return f"</{found[1]}:{number}>" if number else found[0]

    linked = COMMAND.sub(clickable, text)
    return linked if discord_length(linked) <= LONGEST_MESSAGE else text


def message_of(reply: Reply, commands: Mapping[str, int] | None = None) -> dict[str, Any]:
    """Return the keyword arguments that send a reply. Only the players in `ping` are pinged."""
    pinged = [discord.Object(player.id) for player in reply.ping]
    message: dict[str, Any] = {
        "content": message_text(reply, commands),
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, users=pinged, replied_user=False
        ),
    }
    if reply.buttons:
        message["view"] = _view_of(reply.buttons)
    if reply.files:
        message["files"] = files_of(reply.files, reply.pictures)
    return message


def files_of(files: Mapping[str, Content], scenes: Mapping[str, Picture]) -> list[discord.File]:
    """Wrap files for discord.py, giving each picture its alt text."""
    return [
        discord.File(
            io.BytesIO(data) if isinstance(data, bytes) else data.path,
            name,
            description=alt_text(scenes[name]) if name in scenes else None,
        )
        for name, data in files.items()
    ]


def _view_of(buttons: Sequence[Button]) -> discord.ui.View:
    """Lay out buttons and menus. They need no callbacks, since a press is read from its id."""
    view = discord.ui.View(timeout=None)
    for row_number, row in enumerate(rows_of(buttons)):
        if row[0].menu:
            view.add_item(_menu(row, row_number))
        else:
            for button in row:
                view.add_item(_button(button, row_number))
    view.stop()  # discord.py would keep a running view in memory for ever
    return view


def _menu(choices: Sequence[Button], row: int) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(label=choice.label, value=choice.id, description=choice.about)
        for choice in choices
    ]
    return discord.ui.Select(
        custom_id=f"menu {row}", placeholder=choices[0].menu, options=options, row=row
    )


def _button(button: Button, row: int) -> discord.ui.Button[discord.ui.View]:
    return discord.ui.Button(
        style=_style(button),
        label=button.label,
        custom_id=button.id,
        disabled=button.disabled,
        row=row,
    )


def _style(button: Button) -> discord.ButtonStyle:
    if button.primary:
        return discord.ButtonStyle.primary
    return discord.ButtonStyle.danger if button.danger else discord.ButtonStyle.secondary


def has_menu(message: discord.Message) -> bool:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return any(isinstance(each, discord.SelectMenu) for row in rows for each in row.children)


def lasting_buttons(message: discord.Message) -> discord.ui.View:
    """Return the buttons that stay on a message after an order: those that never go stale."""
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    buttons = (each for row in rows for each in row.children if isinstance(each, discord.Button))
    lasting = (
        b
        for b in buttons
        if is_look_back_button(b.custom_id or "") and b.style is discord.ButtonStyle.secondary
    )
    return _view_of([Button(b.label or "", Query(), id=b.custom_id or "") for b in lasting])


def modal_of(form: Form) -> discord.ui.Modal:
    """Build the pop-up with one text box that shows a form."""
    modal = discord.ui.Modal(title=form.button.label, custom_id=form.button.id, timeout=None)
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        style=discord.TextStyle.paragraph,
        placeholder=form.example,
        default=form.text or None,
        custom_id="text",
    )
    modal.add_item(discord.ui.Label(text=form.prompt, component=box))
    modal.stop()
    return modal


def pack_files(files: Mapping[str, Content], limit: int) -> list[dict[str, Content]]:
    """Share files among messages. A file over the limit is gzipped, and then split if need be."""
    messages: list[dict[str, Content]] = [{}]
    for name, content in files.items():
        for part_name, part in _fit_to_limit(name, content, limit).items():
            last = messages[-1]
            if len(last) == MOST_FILES or sum(map(len, last.values())) + len(part) > limit:
                messages.append({})
            messages[-1][part_name] = part
    return messages


def _fit_to_limit(name: str, content: Content, limit: int) -> dict[str, Content]:
    """Return a file as it is, gzipped, or gzipped in numbered parts, whichever first fits."""
    if len(content) <= limit:
        return {name: content}
    packed = Spool()
    with (
        open_content(content) as source,
        packed.path.open("wb") as file,
        gzip.GzipFile(name, "wb", fileobj=file) as target,
    ):
        shutil.copyfileobj(source, target)
    if len(packed) <= limit:
        return {f"{name}.gz": packed}
    parts = [Spool() for _ in range(0, len(packed), limit)]
    with open_content(packed) as source:
        for part in parts:
            while block := source.read(min(BLOCK, limit - len(part))):
                part.append(block)
    return {f"{name}.gz.{number:03}": part for number, part in enumerate(parts, 1)}
