"""`/game export`."""

from bot.features.context import Context, answer
from bot.features.context_paging import for_each_page
from bot.features.game.export import ExportWriter
from bot.ui.queries.general import Export
from bot.ui.reply import Reply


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
