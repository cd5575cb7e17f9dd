"""Showing replies in the terminal, to a person or to a program."""

import itertools
import json
import shutil
from pathlib import Path

from rich.console import Console
from rich.text import Text

from bot.base.spool import Content, open_content
from bot.protocol.markup import BOLD, SMALL, to_markdown
from bot.protocol.reply import Reply
from bot.service.render_pool import picture_files


class Printer:
    def __init__(self, folder: Path, as_json: bool = False) -> None:
        self._folder = folder
        self._as_json = as_json
        self._console = Console(highlight=False, soft_wrap=True)

    def echo(self, player: str, line: str) -> None:
        if not self._as_json:
            self._console.print(Text(f"{player}> {line}", style="bold cyan"))

    async def show(self, reply: Reply) -> None:
        head, *rest = reply.lines
        pings = "".join(f"  @{player.name}" for player in reply.ping)
        files = {**reply.files, **await picture_files(reply.pictures)}
        paths = [self._save(name, data) for name, data in files.items()]
        labels = [button.label for button in reply.buttons]
        if self._as_json:
            first, newline, others = to_markdown(reply.text).partition("\n")
            fields = {
                "ok": reply.ok,
                "private": reply.private,
                "text": first + pings + newline + others,
                "buttons": labels,
                "files": [str(path) for path in paths],
                "dice": list(reply.dice),
            }
            print(json.dumps(fields), flush=True)
            return
        if reply.private:
            self._console.print(Text("(only you see this)", style="dim"))
        for line in (head + pings, *rest):
            self._console.print(_styled(line), style="" if reply.ok else "yellow")
        for path in paths:
            self._console.print(Text(f"Saved {path}", style="dim"))
        if labels:
            self._console.print(Text(" ".join(f"[{label}]" for label in labels), style="blue"))
        self._console.print()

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
