"""A table to play at in tests: the terminal's session, on a real database."""

from dataclasses import dataclass

from bot.service.dispatcher import Dispatcher
from bot.terminal.session import Session
from bot.ui.markup import to_plain
from bot.ui.reply import Reply
from rules import Player
from rules.core.state import State
from rules.record import replace
from rules.table.secrets import open_secrets
from tests.support.discord_limits import reply_faults


@dataclass
class Said:
    reply: Reply

    @property
    def text(self):
        return to_plain(self.reply.text)

    @property
    def buttons(self):
        return [button.label for button in (self.reply.panel or self.reply).buttons]

    @property
    def dice(self):
        return " ".join(map(str, self.reply.dice))

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"{self.text}\n{self.buttons} {self.dice}"


class Table:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher
        self.session = Session(dispatcher)

    async def __call__(self, line: str, dice: str | None = None, by: str | None = None) -> Said:
        """Run a line that must succeed. It must draw exactly any `dice` given: "" is none."""
        said = await self.attempt(line, dice, by)
        assert said.reply.ok, said
        assert dice is None or said.dice == " ".join(dice.split()), said
        return said

    async def refuses(self, line, *words, by=None):
        before = await self.state()
        said = await self.attempt(line, by=by)
        assert (said.reply.ok, said.reply.private, said.dice) == (False, True, ""), said
        assert all(word in said for word in words), said
        assert await self.state() == before
        return said

    async def attempt(self, line, dice=None, by=None):
        speaker = self.session.player
        self.session.player = by or speaker
        if dice:
            await self.session.run(f"dice {dice}")
        reply = await self.session.run(line)
        self.session.player = speaker
        _check_limits(reply)
        return Said(reply)

    async def play(self, script: str) -> Said | None:
        """Run lines that must all succeed, and return the last reply."""
        said = None
        for line in script.splitlines():
            if reply := await self.session.run(line):
                _check_limits(reply)
                said = Said(reply)
                assert reply.ok, f"{line}: {said}"
        return said

    async def whole(self, said):
        """Return the text of every page of a reply."""
        text = said.text
        while "More" in said.buttons:
            said = await self("press More")
            text += "\n" + said.text
        return text

    async def state(self) -> State:
        """Return the whole game, with every side's secrets."""
        game = await self.dispatcher.latest_if_readable(self.session.channel)
        return open_secrets(game.state) if game else State()

    async def ship(self, name):
        return next(ship for ship in (await self.state()).platforms.values() if ship.name == name)

    async def unit(self, name):
        return next(unit for unit in (await self.state()).units.values() if unit.name == name)


def _check_limits(reply):
    as_on_discord = replace(reply, ping=[Player("1" * 19, each.name) for each in reply.ping])
    assert not list(reply_faults(as_on_discord))
