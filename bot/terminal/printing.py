"""Prints replies in the terminal, as styled text for a person or as JSON for a program."""

import itertools
import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from bot.base.spool import Content, open_content
from bot.service.render_pool import picture_files
from bot.ui.markup import BOLD, SMALL, to_markdown, with_plain_times
from bot.ui.reply import Button, Reply


class Printer:
    """Prints replies, and saves their files and pictures in a folder."""

    def __init__(self, folder: Path, as_json: bool = False) -> None:
        self._folder = folder
        self._as_json = as_json
        self._console = Console(highlight=False, soft_wrap=True)

    def echo(self, player: str, line: str) -> None:
        """Print a script's line as if the player had typed it."""
        if not self._as_json:
            self._console.print(Text(f"{player}> {line}", style="bold cyan"))

    async def show(self, reply: Reply) -> None:
        """Print a reply, followed by the panel's next page if it came from a button in a panel."""
        page = reply.panel or reply
        pings = "".join(f"  @{player.name}" for player in reply.ping)
        pictures = await picture_files({**reply.pictures, **page.pictures})
        paths = [self._save(name, data) for name, data in {**reply.files, **pictures}.items()]
        buttons = [button for button in page.buttons if not button.disabled]
        panel_lines = page.lines[page.lines.index("") + 1 :] if reply.panel else []
        if self._as_json:
            _print_json(reply, pings, panel_lines, buttons, paths)
            return
        head, *rest = reply.lines
        self._print([head + pings, *rest], reply.private, "" if reply.ok else "yellow")
        if panel_lines:
            self._print(panel_lines, private=True)
        for path in paths:
            self._console.print(Text(f"Saved {path}", style="dim"))
        for menu, group in itertools.groupby(buttons, lambda button: button.menu):
            heading = [Text(menu, "dim")] if menu else []
            labels = [Text(f"[{button.label}]", _button_style(button)) for button in group]
            self._console.print(Text(" ").join(heading + labels))
        self._console.print()

    def _print(self, lines: Sequence[str], private: bool, style: str = "") -> None:
        if private:
            self._console.print(Text("(only you see this)", style="dim"))
        for line in lines:
            self._console.print(_markup_to_text(with_plain_times(line)), style=style)

    def _save(self, name: str, data: Content) -> Path:
        """Save a file under the first unused number, and return its path."""
        self._folder.mkdir(parents=True, exist_ok=True)
        paths = (self._folder / f"{number}-{name}" for number in itertools.count(1))
        path = next(path for path in paths if not path.exists())
        with open_content(data) as source, path.open("wb") as copy:
            shutil.copyfileobj(source, copy)
        return path.resolve()


def _print_json(
    reply: Reply,
    pings: str,
    panel_lines: Sequence[str],
    buttons: Sequence[Button],
    paths: Sequence[Path],
) -> None:
    first, newline, others = to_markdown(reply.text).partition("\n")
    fields = {
        "ok": reply.ok,
        "private": reply.private,
        "text": first + pings + newline + others,
        "buttons": [button.label for button in buttons],
        "files": [str(path) for path in paths],
        "dice": list(reply.dice),
        "rolls": [roll.as_json() for roll in reply.rolls],
        "primary": next((button.label for button in buttons if button.primary), None),
    }
    if panel_lines:
        fields["panel"] = to_markdown("\n".join(panel_lines))
    print(json.dumps(fields), flush=True)


def _markup_to_text(line: str) -> Text:
    """Style a line. Splitting it at a marker leaves the marked parts at the odd indices."""
    text = Text(style="dim" if SMALL in line else "")
    for index, part in enumerate(line.replace(SMALL, "").split(BOLD)):
        style = "bold" if index % 2 else ""
        for place, piece in enumerate(part.split("`")):
            text.append(piece, "green" if place % 2 else style)
    return text


def _button_style(button: Button) -> str:
    return "bold blue" if button.primary else "red" if button.danger else ""
