"""Runs typed lines against the bot, in place of Discord."""

import re
from dataclasses import dataclass, field
from typing import Literal, get_args

from bot.features.errors import error_reply
from bot.service.dispatcher import Dispatcher
from bot.service.leagues import table_message, update_league
from bot.stored_records import terminal_channel
from bot.terminal.parsing import find_command, read_options
from bot.ui.buttons import Press, read_press
from bot.ui.commands import request_from
from bot.ui.fitting import fits_a_page
from bot.ui.markup import sanitise, small
from bot.ui.queries.club import SavedKind
from bot.ui.reply import Button, Caller, Reply
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.parsing.names import fold_name, new_name
from rules.record import replace

LINE_HINTS = "`/help`, `press LABEL`, `as PLAYER`, `in CHANNEL` or `dice 3 1 2`"
NAMED_FACES = re.compile(r"([^\W\d][^:]*): ?(\d+(?:, ?\d+)*)")


@dataclass
class Session:
    """Tracks who is typing, in which channel, and which buttons they have been shown."""

    dispatcher: Dispatcher
    player: str = "ana"
    room: str = "table"
    # The faces from `dice` lines, which the next command will roll.
    faces: list[int] = field(default_factory=list)
    named_faces: dict[str, list[int]] = field(default_factory=dict)
    # For each message: its channel, its only viewer if it was private, and its buttons.
    shown: list[tuple[str, str | None, list[Button]]] = field(default_factory=list)
    _pressed: Literal["public", "private"] | None = None  # the message of the last button

    @property
    def channel(self) -> str:
        return terminal_channel(self.room)

    @property
    def speaker(self) -> Player:
        return Player(fold_name(self.player), self.player)

    async def run(self, line: str) -> Reply | None:
        """Carry out a typed line. There is no reply to one like `as ben`."""
        try:
            self._pressed = None
            press = self._read_line(line.strip())
        except Exception as error:
            self.faces, self.named_faces = [], {}
            return error_reply(error)
        if press is None:
            return None
        player = self.speaker
        caller = Caller(
            player,
            self.channel,
            faces=self.faces,
            named_faces=self.named_faces,
            pressed=self._pressed,
        )
        self.faces, self.named_faces = [], {}
        reply = await self.dispatcher.handle(caller, press)
        for message in (reply, reply.panel) if reply.panel else (reply,):
            self.shown.append(
                (self.channel, player.id if message.private else None, list(message.buttons))
            )
        if reply.changes_league:
            lines = [*reply.lines, *await self.update_leagues()]
            brief = [*reply.lines, small("`/league table` has the table and this round's games.")]
            reply = replace(reply, lines=lines if fits_a_page(lines) else brief)
        unseen = self.dispatcher.threads.unseen
        self.shown += [(thread, None, list(checklist.buttons)) for thread, checklist in unseen]
        unseen.clear()
        return reply

    async def update_leagues(self) -> list[str]:
        """Bring each league up to date, and return the tables of those that have started.

        On Discord a league's table is edited in place, but a terminal can only print it again.
        """
        leagues, lines = self.dispatcher.store.leagues, []
        for channel in await leagues.needing_update(on_discord=False):
            if league := await update_league(self.dispatcher, channel):
                lines += ["", *table_message(league).lines] if league.fixtures else []
                if not league.trouble:
                    await leagues.note_updated(league)
        return lines

    async def resume(self, channel: str) -> Reply | None:
        """Let the computer finish any turn that was interrupted in this channel."""
        if reply := await self.dispatcher.resume(channel):
            self.shown.append((channel, None, list(reply.buttons)))
        return reply

    async def saved_names(self) -> dict[SavedKind, dict[str, str]]:
        """Return the names of the saved fleets, armies and rules that the player can use."""
        caller = Caller(self.speaker, self.channel)
        saved = self.dispatcher.store.saved
        return {shelf: await saved.names(caller, shelf) for shelf in get_args(SavedKind)}

    def buttons(self) -> list[tuple[Button, bool]]:
        """Return the player's usable buttons, newest first, each with whether it is private."""
        return [
            (button, viewer is not None)
            for channel, viewer, buttons in reversed(self.shown)
            if channel == self.channel and viewer in (None, self.speaker.id)
            for button in buttons
            if not button.disabled
        ]

    def _read_line(self, line: str) -> Press | None:
        """Return the request that a line makes, or apply a line like `as ben` and return None."""
        if line.startswith("/"):
            command, rest = find_command(line)
            return Press(request_from(command, read_options(command, rest)))
        match sanitise(line).split(maxsplit=1):
            case []:
                pass
            case [word, *_] if word.startswith("#"):
                pass
            case [word, rest] if word.lower() == "press":
                return self._find_button(rest.strip('"“”'))
            case [word, rest] if word.lower() == "as":
                self.player = new_name(rest)
            case [word, rest] if word.lower() == "in":
                self.room = new_name(rest)
            case [word, rest] if word.lower() == "dice":
                bare, named = read_dice_line(rest)
                self.faces += bare
                self.named_faces |= named
            case _:
                raise Refusal(f"I do not understand {quoted(sanitise(line))}. Try {LINE_HINTS}.")
        return None

    def _find_button(self, label: str) -> Press:
        """Return the request of the newest visible button whose label contains this text."""
        for button, private in self.buttons():
            if fold_name(label) in fold_name(button.label):
                self._pressed = "private" if private else "public"
                return read_press(button.id)
        raise Refusal(f"You can see no button labelled {quoted(label)}.")


def read_dice_line(text: str) -> tuple[list[int], dict[str, list[int]]]:
    """Split a line like `3 1 hit:1 Black Orcs/hit:6` into its bare faces and its named ones."""
    bare, *pairs = NAMED_FACES.split(text)
    named = {name: _faces(faces) for name, faces in zip(pairs[::3], pairs[1::3], strict=True)}
    return _faces(" ".join([bare, *pairs[2::3]])), named


def _faces(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not all(re.fullmatch("[1-9][0-9]{0,3}", word) for word in words):
        raise Refusal("`dice` takes the faces that you rolled, like `dice 3 1 2` or `dice hit:6`.")
    return [int(word) for word in words]
