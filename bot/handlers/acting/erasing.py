"""Erasing a channel's games."""

from dataclasses import replace

from bot.base import clock
from bot.handlers.context import Context, answer
from bot.protocol.history import Game, is_on_discord
from bot.protocol.queries import Delete
from bot.protocol.reply import Button, Reply
from bot.store.notices import Notice
from rules import State
from rules.base.refusal import Refusal, Remedy
from rules.base.words import count
from rules.game.consent import check_entitled, ending_by


@answer.register
async def _delete(query: Delete, context: Context) -> Reply:
    newest = await context.numbered(None)
    if newest.state.league and not newest.state.result:
        raise Refusal("This league game needs a result first.", remedy=Remedy.SETTLE_FIXTURE)
    for number in range(1, newest.number + 1):
        check_entitled(replace(context, game=await context.numbered(number)), "erase")
    games = count(newest.number, "game")
    concedes = not newest.state.result and ending_by(context).how == "conceded"
    forfeit = " That concedes the one in progress." if concedes else ""
    if not query.confirmed:
        line = (
            f"That erases this channel's {games} for good: orders, dice, reports and all." + forfeit
        )
        return Reply(
            [line],
            [Button("Confirm and erase", Delete(True), "version", danger=True)],
            private=True,
        )
    line, notice = f"{context.player.name} erased this channel's {games}.{forfeit}", None
    if is_on_discord(newest.channel):
        notice = Notice(newest.id, newest.channel, context.player.id, line, clock.now())
    await context.store.games.erase(newest.channel, context.player.id, notice)
    context.game = Game(newest.channel, 1, newest.server, context.new_seed(), 0, State())
    return Reply([line], shows=[notice.key] if notice else [])
