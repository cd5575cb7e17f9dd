"""`/game export`."""

from bot.export import write_export
from bot.query import Query
from bot.reply import Reply
from bot.sitting import Sitting


class Export(Query):
    game: int | None = None

    async def answer(self, sitting: Sitting) -> Reply:
        game = await sitting.numbered(self.game)
        entries = await sitting.store.games.entries(game, 1, game.version)
        standing = set(await sitting.store.games.standing(game, 0))
        data = await sitting.think(write_export, game, entries, standing)
        line = (
            "Every order and die, with the seed. `weathergage verify` checks them."
            if game.state.result
            else "Every order and die so far. The seed that proves them comes when the game ends."
        )
        return Reply([line], private=True, files={f"game-{game.number}.json": data})
