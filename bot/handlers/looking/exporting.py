"""`/game export`."""

from bot.handlers.context import Context, answer
from bot.handlers.looking.paging import for_each_page
from bot.present.export import ExportWriter
from bot.protocol.queries import Export
from bot.protocol.reply import Reply


@answer.register
async def _export(query: Export, context: Context) -> Reply:
    game, games = await context.numbered(query.game), context.store.games
    context.rate_limit("reports and exports")
    writer = ExportWriter(game, set(await games.standing(game, 0)))
    await for_each_page(games, game, writer.add, context.in_worker)
    line = (
        "Every order and die, with the seed. `weathergage verify` checks them."
        if game.state.result
        else "Every order and die so far. The seed that proves them comes when the game ends."
    )
    return Reply([line], private=True, files={f"game-{game.number}.json": writer.finish()})
