"""Opening a new game in a channel."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.markup import bold
from bot.queries.closing import Choice, ask_to_end, confirm_end, ending
from bot.query import Query
from bot.reply import Button, Reply
from bot.scenarios import OFFERED
from bot.sitting import Sitting
from bot.store.records import Game, to_json
from rules import State
from rules.game.ending import EndGame
from rules.game.opening import NewGame
from rules.names import find_key
from rules.words import capital


class OpenGame(Query):
    scenario: str | None = None
    points: int | None = None
    map: bool | None = None
    rounds: int | None = None
    choice: Choice | None = None  # about the game in progress

    async def answer(self, sitting: Sitting) -> Reply:
        if not self.scenario:
            return self._menu()
        self._order().check()
        game = sitting.game
        if game.state.result or not game.version:
            return await self.open(sitting, None)
        if self.choice == "ask":
            return await ask_to_end(sitting, to_json(self))
        untouched = game.state == State() or (game.state.scenario and game.basis == 1)
        if self.choice or untouched:
            return await self.open(sitting, ending(sitting))
        return confirm_end(sitting, replace(self, scenario=self._name()))

    async def open(self, sitting: Sitting, end: EndGame | None) -> Reply:
        """The old game's end and the new one's opening are saved together or not at all."""
        opening = sitting.resolve(sitting.next_game(), self._order())
        if end is None:
            return await sitting.commit(opening)
        closing = sitting.resolve(sitting.game, end, f"{opening[1].cause}-end")
        return await sitting.commit(closing, opening)

    def _name(self) -> str:
        spellings = {name: scenario.spellings for name, scenario in OFFERED.items()}
        return find_key(self.scenario or "", spellings, "scenario")

    def _order(self) -> NewGame:
        return NewGame(OFFERED[self._name()], self.points, self.map, self.rounds)

    def _menu(self) -> Reply:
        lines = [f"• {bold(capital(name))}: {each.objective}" for name, each in OFFERED.items()]
        buttons = [Button(capital(name), replace(self, scenario=name)) for name in OFFERED]
        return Reply([bold("Choose a battle"), *lines], buttons, private=True)


def rematch(game: Game) -> Iterator[Button]:
    state = game.state
    for name, scenario in OFFERED.items():
        if state.scenario and scenario.title == state.scenario.title:
            again = OpenGame(name, state.points, state.mapped, state.rounds)
            yield Button("Rematch", again, "game", primary=True)
