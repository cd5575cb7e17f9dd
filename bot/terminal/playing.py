"""`weathergage play` and `weathergage demo`."""

import itertools
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.base.problem import Problem
from bot.base.text_files import decode, read_text
from bot.service.dispatcher import Dispatcher
from bot.store.store import open_store
from bot.terminal.printing import Printer
from bot.terminal.prompt import converse
from bot.terminal.session import Session
from bot.ui.reply import Reply
from rules.core.refusal import Refusal

DEMO = Path(__file__).with_name("demo.play")


async def play(database: Path, script: Path | None, as_json: bool) -> None:
    printer = Printer(database.with_name(f"{database.stem}-files"), as_json)
    lines = read_text(script).splitlines() if script else _standard_input()
    async with open_store(database) as store:
        session = Session(Dispatcher(store))
        for channel in await store.games.awaiting_computer(on_discord=False):
            if (summary := await session.resume(channel)) and not as_json:
                await printer.show(summary)
        if (tables := await session.tend_leagues()) and not as_json:
            await printer.show(Reply(tables))
        if script or as_json or not sys.stdin.isatty():
            await perform(session, printer, lines)
        else:
            await converse(session, printer)


async def demo() -> None:
    seeds = (f"demo {number}" for number in itertools.count())
    printer = Printer(Path(tempfile.mkdtemp(prefix="weathergage-")))  # its maps outlast it
    with tempfile.TemporaryDirectory() as folder:
        async with open_store(Path(folder, "demo.db")) as store:
            await perform(
                Session(Dispatcher(store, seeds.__next__)), printer, read_text(DEMO).splitlines()
            )


async def perform(session: Session, printer: Printer, lines: Iterable[str]) -> None:
    for line in lines:
        if reply := await session.run(line):
            printer.echo(session.player, line.strip())
            await printer.show(reply)


def _standard_input() -> Iterator[str]:
    """A line at a time, so that a program can read each reply before it writes the next order."""
    for line in sys.stdin.buffer:
        try:
            if b"\0" in line:  # in UTF-16 a line does not end at this byte, so take them all
                line += sys.stdin.buffer.read()
            yield from decode(line).splitlines()
        except Refusal as error:
            raise Problem("Standard input is not text.") from error
