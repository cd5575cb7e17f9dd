"""The interactive prompt, with completion."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bot.terminal.parsing import assign, find_command
from bot.terminal.printing import Printer
from bot.terminal.session import LINES, Session
from bot.ui.commands import catalogue, names_for
from bot.ui.queries.club import Shelf
from bot.ui.reply import Reply
from rules.core.refusal import Refusal
from rules.core.state import State

MOST_LABELS = 40
LAST_WORD = re.compile(
    r'(?P<done>(?:(?:[^\s"]|"[^"]*")+\s+)*)(?P<name>[a-z-]+:)?"?(?P<typed>[^"]*)'
)


class Completions(Completer):
    def __init__(
        self, session: Session, state: State, saved: Mapping[Shelf, Mapping[str, str]]
    ) -> None:
        self._session = session
        self._state = state
        self._saved = saved

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterable[Completion]:
        line = document.text_before_cursor
        for name, command in catalogue().items():
            if f"/{name}".startswith(line):
                yield Completion(f"/{name} ", -len(line), display_meta=command.description)
        for label in dict.fromkeys(
            button.label for button, _ in self._session.buttons()[:MOST_LABELS]
        ):
            if line and f"press {label}".lower().startswith(line.lower()):
                yield Completion(f"press {label}", -len(line))
        with suppress(Refusal):
            yield from self._options(line)

    def _options(self, line: str) -> Iterator[Completion]:
        command, rest = find_command(line)
        word = LAST_WORD.fullmatch(rest)
        if not word or not (rest or line.endswith(" ")):
            return
        name, typed, back = word["name"] or "", word["typed"], len(word["done"]) - len(rest)
        *given, (option, _) = assign(command, f"{word['done']}{name}_")
        values = [
            (c.name, c.name) for c in option.choices if c.name.lower().startswith(typed.lower())
        ]
        if names := names_for(command, option):
            saved = self._saved[names.shelf] if names.shelf else {}
            values = names.suggest(self._state, typed, saved.items())
        for label, value in values:
            yield Completion(name + (f'"{value}"' if " " in value else value), back, label)
        for other in command.parameters if not name else ():
            if other.display_name.startswith(typed) and other.name not in (
                o.name for o, _ in given
            ):
                yield Completion(f"{other.display_name}:", back, display_meta=other.description)


async def converse(session: Session, printer: Printer) -> None:
    await printer.show(Reply([f"Weathergage. Type {LINES}. Tab completes, and Ctrl-D leaves."]))
    prompt: PromptSession[str] = PromptSession()
    while True:
        state = await session.dispatcher.state_of(session.channel)
        completions = Completions(session, state, await session.saved_names())
        try:
            line = await prompt.prompt_async(f"{session.player}> ", completer=completions)
        except (EOFError, KeyboardInterrupt):
            return
        if line.strip() in ("quit", "exit"):
            return
        if reply := await session.run(line):
            await printer.show(reply)
