"""Looking at fires and terrain."""

from bot.markup import bold
from bot.query import Query
from bot.reply import Reply
from bot.sitting import Sitting
from rules.fire.burning import fires
from rules.fire.materials import needs_to_burn_on
from rules.words import series


class FireStatus(Query):
    async def answer(self, sitting: Sitting) -> Reply:
        state = sitting.state
        if not (burning := fires(state)):
            return Reply(["Nothing is burning. `/fire ignite` tests whether something catches."])
        names = series(fire.label for fire in burning)
        return Reply(
            [bold(f"Burning: {names}"), f"Each burns on with a {needs_to_burn_on(state)}+."]
        )
