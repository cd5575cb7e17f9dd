"""Opening a new game in a channel."""

from bot.query import Query
from bot.reply import Reply
from bot.sitting import Sitting
from rules.game.opening import NewGame
from rules.names import find_key
from rules.scenario import SCENARIOS


class OpenGame(Query):
    scenario: str
    points: int | None = None
    map: bool | None = None
    rounds: int | None = None

    async def answer(self, sitting: Sitting) -> Reply:
        name = find_key(self.scenario, {k: v.spellings for k, v in SCENARIOS.items()}, "scenario")
        order = NewGame(SCENARIOS[name], self.points, self.map, self.rounds)
        return await sitting.carry_out(order, sitting.next_game())
