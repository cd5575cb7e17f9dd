"""Starting a game."""

from rules.limits import LIMITS, check_number
from rules.naval.wind import roll_wind
from rules.play import Event, Order, Play
from rules.scenario import Scenario
from rules.state import State
from rules.warship import WARSHIP


class GameOpened(Event):
    rules = ("seats", "sealed-dice")

    title: str
    objective: str
    points: int | None
    rounds: int | None


class NewGame(Order):
    scenario: Scenario
    points: int | None = None
    map: bool | None = None
    rounds: int | None = None

    def check(self) -> None:
        check_number("A fleet's points", self.points, WARSHIP.min_points, WARSHIP.max_points)
        check_number("The number of rounds", self.rounds, 1, LIMITS.rounds)

    def carry_out(self, play: Play) -> None:
        self.check()
        scenario, rounds = self.scenario, self.rounds or self.scenario.rounds
        mapped = scenario.sea if self.map is None else self.map
        play.state = State(scenario=scenario, points=self.points, rounds=rounds, mapped=mapped)
        play.tell(GameOpened(scenario.title, scenario.objective, self.points, rounds))
        if scenario.sea:
            roll_wind(play)
