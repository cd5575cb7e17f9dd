"""Showing replies in the terminal, to a person or to a program."""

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
    def __init__(self, folder: Path, as_json: bool = False) -> None:
        self._folder = folder
        self._as_json = as_json
        self._console = Console(highlight=False, soft_wrap=True)

    def echo(self, player: str, line: str) -> None:
        if not self._as_json:
            self._console.print(Text(f"{player}> {line}", style="bold cyan"))

    async def show(self, reply: Reply) -> None:
        """A result that was pressed for in a panel is followed by the panel's next page."""
        page = reply.panel or reply
        pings = "".join(f"  @{player.name}" for player in reply.ping)
        pictures = await picture_files({**reply.pictures, **page.pictures})
        paths = [self._save(name, data) for name, data in {**reply.files, **pictures}.items()]
        buttons = [button for button in page.buttons if not button.disabled]
        below = page.lines[page.lines.index("") + 1 :] if reply.panel else []
        if self._as_json:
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
            more = {"panel": to_markdown("\n".join(below))} if below else {}
            print(json.dumps(fields | more), flush=True)
            return
        head, *rest = reply.lines
        self._print([head + pings, *rest], reply.private, "" if reply.ok else "yellow")
        if below:
            self._print(below, private=True)
        for path in paths:
            self._console.print(Text(f"Saved {path}", style="dim"))
        for menu, group in itertools.groupby(buttons, lambda button: button.menu):
            labels = (Text(f"[{each.label}]", _colour(each)) for each in group)
            self._console.print(Text(" ").join([*([Text(menu, "dim")] if menu else []), *labels]))
        self._console.print()

    def _print(self, lines: Sequence[str], private: bool, style: str = "") -> None:
        if private:
            self._console.print(Text("(only you see this)", style="dim"))
        for line in lines:
            self._console.print(_styled(with_plain_times(line)), style=style)

    def _save(self, name: str, data: Content) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        paths = (self._folder / f"{number}-{name}" for number in itertools.count(1))
        path = next(path for path in paths if not path.exists())
        with open_content(data) as source, path.open("wb") as copy:
            shutil.copyfileobj(source, copy)
        return path.resolve()


def _styled(line: str) -> Text:
    text = Text(style="dim" if SMALL in line else "")
    for index, part in enumerate(line.replace(SMALL, "").split(BOLD)):
        for place, piece in enumerate(part.split("`")):
            text.append(piece, "green" if place % 2 else "bold" if index % 2 else "")
    return text


def _colour(button: Button) -> str:
    return "bold blue" if button.primary else "red" if button.danger else ""
