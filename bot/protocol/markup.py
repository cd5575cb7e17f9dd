"""Keeping players' text as text.

Narration writes plain text, with `backticks` for commands and control characters for emphasis.
Players can type neither (see `sanitise`), so a whole reply is escaped in one place, last of all.
"""

import re
import unicodedata

from rules.base.names import EMOJI_GLUE

BOLD, SMALL = "\x02", "\x03"

# Formatting and mentions, then links and :emoji:, then invites, which need no scheme.
_MARKDOWN = re.compile(
    r"[\\*_~|\[\]<@]|:(?=//|[\w+-]+:)|\.(?:(?<=discord\.)|(?<=discordapp\.))(?=gg|com)", re.I
)
_LINE_START = re.compile(rf"^([ {BOLD}{SMALL}]*(?:\d+(?=\. )|(?=[-#>])))", re.MULTILINE)
_CODE = re.compile(r"(`[^`\n]*`)")


def bold(text: str) -> str:
    return f"{BOLD}{text.replace(BOLD, '')}{BOLD}"  # Markdown cannot nest it


def small(line: str) -> str:
    return f"{SMALL}{line}"


def sanitise(typed: str) -> str:
    """Take out of a player's text what would count as our own markup, or cannot be seen."""
    text = re.sub("[`｀`]", "'", "\n".join(typed.splitlines())).replace("\t", " ")
    parts = EMOJI_GLUE.split(text)
    parts[::2] = map(_visible, parts[::2])
    return "".join(parts)


def _visible(text: str) -> str:
    return "".join(
        c for c in text if c == "\n" or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )


def to_markdown(text: str) -> str:
    parts = _CODE.split(text)
    parts[::2] = [_MARKDOWN.sub(r"\\\g<0>", part) for part in parts[::2]]
    escaped = _LINE_START.sub(r"\1\\", "".join(parts))
    return escaped.replace(BOLD, "**").replace(SMALL, "-# ")


def to_plain(text: str) -> str:
    return text.replace(BOLD, "").replace(SMALL, "").replace("`", "")
