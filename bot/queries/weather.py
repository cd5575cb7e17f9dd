"""Looking at the weather."""

from bot.markup import bold
from bot.narration.weather import effects
from bot.query import Query
from bot.reply import Reply
from bot.sitting import Sitting


class ShowWeather(Query):
    async def answer(self, sitting: Sitting) -> Reply:
        weather = sitting.state.weather
        if not weather:
            lines = ["No weather has been rolled, so the day is clear. Try `/weather roll summer`."]
        else:
            lines = [bold(f"Weather: {weather.condition}"), *effects(weather.condition)]
        return Reply(lines)
