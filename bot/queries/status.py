"""Where the game stands."""

from bot.markup import bold
from bot.narration.conditions import in_brief
from bot.narration.turns import turn_title
from bot.queries.ships import ship_line, wind_lines
from bot.query import Query
from bot.reply import Button, Reply
from bot.sitting import Sitting
from rules import EndTurn
from rules.fire.burning import fires
from rules.words import series


class Status(Query):
    async def answer(self, sitting: Sitting) -> Reply:
        state = sitting.state
        lines = [bold(turn_title(state))]
        if state.weather:
            lines.append(f"{state.weather.condition}: {in_brief(state.weather.condition)}.")
        lines += wind_lines(state)
        if burning := fires(state):
            lines.append(f"Burning: {series(fire.label for fire in burning)}.")
        lines += map(ship_line, state.ships.values())
        return Reply(lines, [Button("End turn", EndTurn(), "turn", primary=True)], private=True)
