"""Runs the interactive prompt, and completes what is typed at it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bot.terminal.parsing import find_command, match_values_to_options
from bot.terminal.printing import Printer
from bot.terminal.session import LINE_HINTS, Session
from bot.ui.commands import catalogue, names_for
from bot.ui.queries.club import SavedKind
from bot.ui.reply import Reply
from rules.core.refusal import Refusal
from rules.core.state import State

MOST_BUTTONS_OFFERED = 40
# Splits options into the finished words, and the last word's option name and value so far.
LAST_WORD = re.compile(
    r'(?P<done>(?:(?:[^\s"]|"[^"]*")+\s+)*)(?P<name>[a-z-]+:)?"?(?P<typed>[^"]*)'
)


class Completions(Completer):
    """Completes the names of commands, buttons and options, and the values of options."""

    def __init__(
        self, session: Session, state: State, saved: Mapping[SavedKind, Mapping[str, str]]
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
            button.label for button, _ in self._session.buttons()[:MOST_BUTTONS_OFFERED]
        ):
            if line and f"press {label}".lower().startswith(line.lower()):
                yield Completion(f"press {label}", -len(line))
        with suppress(Refusal):
            yield from self._complete_options(line)

    def _complete_options(self, line: str) -> Iterator[Completion]:
        command, rest = find_command(line)
        word = LAST_WORD.fullmatch(rest)
        if not word or not (rest or line.endswith(" ")):
            return
        name, typed, start = word["name"] or "", word["typed"], len(word["done"]) - len(rest)
        # A placeholder value shows which option the word being typed would fill.
        *given, (option, _) = match_values_to_options(command, f"{word['done']}{name}_")
        values = [
            (choice.name, choice.name)
            for choice in option.choices
            if choice.name.lower().startswith(typed.lower())
        ]
        if names := names_for(command, option):
            saved = self._saved[names.shelf] if names.shelf else {}
            values = names.suggest(self._state, typed, saved.items())
        for label, value in values:
            yield Completion(name + (f'"{value}"' if " " in value else value), start, label)
        if name:
            return
        already_given = {option.name for option, _ in given}
        for other in command.parameters:
            if other.display_name.startswith(typed) and other.name not in already_given:
                yield Completion(f"{other.display_name}:", start, display_meta=other.description)


async def run_prompt(session: Session, printer: Printer) -> None:
    """Read and answer lines until the player leaves."""
    await printer.show(
        Reply([f"Weathergage. Type {LINE_HINTS}. Tab completes, and Ctrl-D leaves."])
    )
    prompt: PromptSession[str] = PromptSession()
    while True:
        state = await session.dispatcher.state_of(session.channel, session.speaker)
        completions = Completions(session, state, await session.saved_names())
        try:
            line = await prompt.prompt_async(f"{session.player}> ", completer=completions)
        except (EOFError, KeyboardInterrupt):
            return
        if line.strip() in ("quit", "exit"):
            return
        if reply := await session.run(line):
            await printer.show(reply)
