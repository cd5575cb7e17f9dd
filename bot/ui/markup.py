"""Marks up the bot's text, and escapes players' text so that it cannot format or mention.

Narration writes plain text, with `backticks` for commands and control characters for emphasis.
Players can type neither (see `sanitise`). A whole reply is escaped here, last of all, so that no
narration can forget to do it.
"""

import re
import unicodedata
from datetime import UTC, datetime

from bot.stored_records import is_on_discord
from rules.parsing.names import EMOJI_GLUE

BOLD, SMALL, TIME, CHANNEL = "\x02", "\x03", "\x04", "\x05"

# Formatting and mentions, then links and :emoji:, then invites, which need no scheme.
_MARKDOWN = re.compile(
    r"[\\*_~|\[\]<@]|:(?=//|[\w+-]+:)|\.(?:(?<=discord\.)|(?<=discordapp\.))(?=gg|com)", re.I
)
_LINE_START = re.compile(rf"^([ {BOLD}{SMALL}]*(?:\d+(?=\. )|(?=[-#>])))", re.MULTILINE)
_TIME = re.compile(f"{TIME}([0-9]+)(f?){TIME}")
_CHANNEL = re.compile(f"{CHANNEL}([0-9]+){CHANNEL}")
_CODE = re.compile(r"(`[^`\n]*`)")


def bold(text: str) -> str:
    return f"{BOLD}{text.replace(BOLD, '')}{BOLD}"  # Markdown cannot nest it


def small(line: str) -> str:
    """Mark a line as small print."""
    return f"{SMALL}{line}"


def relative_time(timestamp: float) -> str:
    """Mark a time, which Discord shows each reader as how long ago or how far off it is."""
    return f"{TIME}{timestamp:.0f}{TIME}"


def local_time(timestamp: float) -> str:
    """Mark a time, which Discord shows as the reader's own date and time, and how far off it is."""
    return f"{TIME}{timestamp:.0f}f{TIME}"


def _timestamp(found: re.Match[str]) -> str:
    relative = f"<t:{found[1]}:R>"
    return f"on <t:{found[1]}:f> ({relative})" if found[2] else relative


def channel_link(channel: str) -> str:
    """Return a link to a channel, which Discord names only to those who can see it.

    For a terminal channel, return the name that its `in` command takes.
    """
    if is_on_discord(channel):
        return f"{CHANNEL}{channel}{CHANNEL}"
    return f"`{channel.partition(':')[2]}`"


def with_plain_times(text: str) -> str:
    """Replace each marked time with a date and time in UTC."""

    def spell(found: re.Match[str]) -> str:
        return f"on {datetime.fromtimestamp(int(found[1]), UTC):%d %b at %H:%M} UTC"

    return _TIME.sub(spell, text)


def sanitise(typed: str) -> str:
    """Remove our own markup and invisible characters from a player's text."""
    text = re.sub("[`｀`]", "'", "\n".join(typed.splitlines())).replace("\t", " ")
    parts = EMOJI_GLUE.split(text)
    parts[::2] = map(_strip_invisible, parts[::2])
    return "".join(parts)


def _strip_invisible(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(
        c for c in text if c == "\n" or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )


def to_markdown(text: str) -> str:
    """Escape a reply's text for Discord, and turn our markup into Discord's."""
    parts = _CODE.split(text)
    parts[::2] = [_MARKDOWN.sub(r"\\\g<0>", part) for part in parts[::2]]
    escaped = _LINE_START.sub(r"\1\\", "".join(parts))
    escaped = _CHANNEL.sub(r"<#\1>", escaped)
    return _TIME.sub(_timestamp, escaped).replace(BOLD, "**").replace(SMALL, "-# ")


def discord_length(text: str) -> int:
    """Return a text's length as Discord counts it, which is in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def to_plain(text: str) -> str:
    """Return a reply's text without markup, for the terminal or a file."""
    text = _CHANNEL.sub(r"#\1", text)
    return with_plain_times(text).replace(BOLD, "").replace(SMALL, "").replace("`", "")
