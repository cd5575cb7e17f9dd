"""Opening a new game in a channel."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from bot.markup import bold
from bot.queries.closing import Choice, ask_to_end, confirm_end, ending
from bot.query import Query
from bot.reply import Button, Reply
from bot.scenarios import OFFERED
from bot.sitting import Sitting
from bot.store.records import Game, to_json
from rules import State
from rules.base.names import find_key
from rules.base.words import capital
from rules.game.ending import EndGame
from rules.game.opening import NewGame
from rules.game.seats import Join, Ready
from rules.model.state import COMPUTER
from rules.naval.fleet.presets import PRESETS, PresetFleet


class OpenGame(Query):
    scenario: str | None = None
    points: int | None = None
    map: bool | None = None
    rounds: int | None = None
    opponent: Literal["computer"] | None = None
    choice: Choice | None = None  # about the game in progress
    at_once: bool = False  # the player joins, takes a preset fleet and is ready

    async def answer(self, sitting: Sitting) -> Reply:
        if not (self.scenario or self.opponent):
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
        steps = [sitting.resolve(sitting.next_game(), self._order())]
        cause = steps[0][1].cause
        for order in (Join(), PresetFleet(), Ready()) if self.at_once else ():
            steps.append(sitting.resolve(steps[-1][0], order, f"{cause}-{len(steps)}"))
        closing = [sitting.resolve(sitting.game, end, f"{cause}-end")] if end else []
        return await sitting.commit(*closing, *steps)

    def _name(self) -> str:
        spellings = {name: scenario.spellings for name, scenario in OFFERED.items()}
        return find_key(self.scenario or "sea", spellings, "scenario")

    def _order(self) -> NewGame:
        scenario = OFFERED[self._name()]
        return NewGame(scenario, self.points, self.map, self.rounds, bool(self.opponent))

    def _menu(self) -> Reply:
        lines = [f"• {bold(capital(name))}: {each.objective}" for name, each in OFFERED.items()]
        buttons = [Button(capital(name), replace(self, scenario=name)) for name in OFFERED]
        return Reply([bold("Choose a battle"), *lines], [QUICK_BATTLE, *buttons], private=True)


QUICK_BATTLE = Button(
    "Battle the computer",
    OpenGame("sea", PRESETS.ready_made, opponent="computer", at_once=True),
    primary=True,
)


def rematch(game: Game) -> Iterator[Button]:
    state = game.state
    for name, scenario in OFFERED.items():
        if state.scenario and scenario.title == state.scenario.title:
            again = OpenGame(name, state.points, state.mapped, state.rounds)
            opponent = "computer" if COMPUTER in state.players() else None
            yield Button("Rematch", replace(again, opponent=opponent), "game", primary=True)
