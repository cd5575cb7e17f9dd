"""Runs `weathergage play` and `weathergage demo`."""

import itertools
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.base import clock
from bot.base.problem import Problem
from bot.base.text_files import decode, read_text
from bot.service.dispatcher import Dispatcher
from bot.store.store import open_store
from bot.terminal.printing import Printer
from bot.terminal.prompt import run_prompt
from bot.terminal.session import Session
from bot.ui.reply import Reply
from rules.core.refusal import Refusal

DEMO = Path(__file__).with_name("demo.play")


async def play(database: Path, script: Path | None, as_json: bool) -> None:
    """Catch up on the bot's turns and leagues, and then run a script, piped input or a prompt."""
    printer = Printer(database.with_name(f"{database.stem}-files"), as_json)
    lines = read_text(script).splitlines() if script else _standard_input()
    async with open_store(database) as store:
        session = Session(Dispatcher(store))
        late = await store.games.out_of_time(clock.now(), on_discord=False)
        for channel in (*await store.games.awaiting_computer(on_discord=False), *late):
            if (summary := await session.resume(channel)) and not as_json:
                await printer.show(summary)
        if (tables := await session.update_leagues()) and not as_json:
            await printer.show(Reply(tables))
        if script or as_json or not sys.stdin.isatty():
            await run_lines(session, printer, lines)
        else:
            await run_prompt(session, printer)


async def demo() -> None:
    """Play the demonstration script in a temporary database, with the same dice every time."""
    seeds = (f"demo {number}" for number in itertools.count())
    # The pictures' folder is not deleted, so that its maps can be viewed afterwards.
    printer = Printer(Path(tempfile.mkdtemp(prefix="weathergage-")))
    with tempfile.TemporaryDirectory() as folder:
        async with open_store(Path(folder, "demo.db")) as store:
            await run_lines(
                Session(Dispatcher(store, seeds.__next__)), printer, read_text(DEMO).splitlines()
            )


async def run_lines(session: Session, printer: Printer, lines: Iterable[str]) -> None:
    """Run each line, and print it with its reply."""
    for line in lines:
        if reply := await session.run(line):
            printer.echo(session.player, line.strip())
            await printer.show(reply)


def _standard_input() -> Iterator[str]:
    """Yield lines as they arrive, so that a program can read each reply before its next order."""
    for line in sys.stdin.buffer:
        try:
            if b"\0" in line:  # UTF-16 cannot be split at a newline byte, so read it all
                line += sys.stdin.buffer.read()
            yield from decode(line).splitlines()
        except Refusal as error:
            raise Problem("Standard input is not text.") from error
