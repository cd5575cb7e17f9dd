"""Discord's limits, as checks on what the bot sends."""

import re

import discord

from bot.gateway.messages import message_of


def length(text):
    return len(text.encode("utf-16-le")) // 2


def request_faults(body):
    if isinstance(body, list):
        yield from command_faults(body)
    elif isinstance(body, dict):
        data = body.get("data") or body
        yield from _choice_faults(data.get("choices") or [])
        if data.get("content"):
            yield from _message_faults(data)


def reply_faults(reply):
    message = message_of(reply)
    view = message.get("view")
    rows = _rows_of(view) if view else []
    yield from _message_faults(
        {"content": message["content"], "components": rows, "allowed_mentions": {}}
    )
    if "****" in message["content"]:
        yield "bold within bold"
    yield from file_faults({name: len(data) for name, data in reply.files.items()})


def _rows_of(view):
    """Return a view's rows, with the fields that `_message_faults` checks."""
    rows = {}
    for item in view.children:
        component = {"custom_id": item.custom_id}
        if isinstance(item, discord.ui.Select):
            component["options"] = [
                {"label": option.label, "value": option.value, "description": option.description}
                for option in item.options
            ]
        else:
            component["label"] = item.label
        rows.setdefault(item.row, []).append(component)
    return [{"components": components} for components in rows.values()]


def file_faults(sizes):
    if len(sizes) > 10:
        yield "over 10 files"
    yield from (f"{name} is over 10 MiB" for name, size in sizes.items() if size > 10 << 20)


def _message_faults(message):
    if not 0 < length(message["content"]) <= 2000:
        yield f"content of {length(message['content'])} characters"
    if "attachment://" in str(message):
        yield "an attachment:// link, which nothing here checks"
    allowed = message.get("allowed_mentions")
    if allowed is None or allowed.get("parse"):
        yield "a message that may ping whoever it names"
    rows = message.get("components") or []
    buttons = [button for row in rows for button in row["components"]]
    if len(rows) > 5 or len({button["custom_id"] for button in buttons}) < len(buttons):
        yield "over 5 rows of buttons, or an id used twice"
    for row in (row["components"] for row in rows):
        if len(row) > (1 if any("options" in each for each in row) else 5):
            yield "a row that is too full"
    for button in buttons:
        if length(button.get("label", "")) > 80 or length(button["custom_id"]) > 100:
            yield f"the button {button['custom_id']} is too long"
        options = button.get("options", [])
        if len(options) > 25 or len({each["value"] for each in options}) < len(options):
            yield "a menu with over 25 choices, or one twice"
        if any(length(str(text)) > 100 for each in options for text in each.values()):
            yield "a choice in a menu that is too long"


def _choice_faults(choices):
    if len(choices) > 25:
        yield "over 25 choices"
    for choice in choices:
        if not 0 < len(choice["name"]) <= 100 or len(str(choice["value"])) > 100:
            yield f"the choice {choice['name']} is too long"


def command_faults(commands):
    for command in commands:
        if _size(command) > 8000:
            yield f"/{command['name']} is over 8,000 characters"
        yield from _node_faults(command)


def _size(node):
    parts = [*node.get("options", []), *node.get("choices", [])]
    own = (node["name"], node.get("description", ""), str(node.get("value", "")))
    return sum(map(len, own)) + sum(map(_size, parts))


def _node_faults(node):
    name, options = node["name"], node.get("options", [])
    if not re.fullmatch("[a-z0-9-]{1,32}", name):
        yield f"{name} is not a legal name"
    # discord.py writes an ellipsis for a missing description, and ends a cut one with it.
    if not 0 < len(node["description"]) <= 100 or node["description"].endswith("…"):
        yield f"{name} has no description, or too long a one"
    required = [bool(option.get("required")) for option in options]
    if len(options) > 25 or required != sorted(required, reverse=True):
        yield f"{name} has too many options, or a required one after an optional one"
    yield from _choice_faults(node.get("choices", []))
    for option in options:
        yield from _node_faults(option)
