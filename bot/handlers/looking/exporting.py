"""`/game export`."""

from bot.handlers.context import Context, answer
from bot.present.export import write_export
from bot.protocol.queries import Export
from bot.protocol.reply import Reply


@answer.register
async def _export(query: Export, context: Context) -> Reply:
    game = await context.numbered(query.game)
    entries = await context.store.games.entries(game, 1, game.version)
    standing = set(await context.store.games.standing(game, 0))
    data = await context.off_loop(write_export, game, entries, standing)
    line = (
        "Every order and die, with the seed. `weathergage verify` checks them."
        if game.state.result
        else "Every order and die so far. The seed that proves them comes when the game ends."
    )
    return Reply([line], private=True, files={f"game-{game.number}.json": data})
