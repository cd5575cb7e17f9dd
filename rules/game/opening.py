"""Starting a game."""

from rules.play import Event, Order, Play
from rules.scenario import Scenario
from rules.state import State


class GameOpened(Event):
    rules = ("turns",)

    title: str
    objective: str


class NewGame(Order):
    scenario: Scenario

    def carry_out(self, play: Play) -> None:
        play.state = State(scenario=self.scenario)
        play.tell(GameOpened(self.scenario.title, self.scenario.objective))
