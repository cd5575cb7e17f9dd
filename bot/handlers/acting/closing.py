"""Ending a game, and erasing a channel's."""

from dataclasses import replace

from bot.handlers.acting.asking import ask
from bot.handlers.context import Context, answer
from bot.present.narration.game import verdict_of
from bot.protocol.history import Game
from bot.protocol.queries import Choice, Delete, End, OpenGame
from bot.protocol.reply import Button, Reply
from rules import Refusal, State
from rules.base.words import count
from rules.game.consent import Motion, check_entitled, ending_by, opponents
from rules.game.ending import leader


@answer.register
async def _end(query: End, context: Context) -> Reply:
    if context.state.result or not context.game.version:
        raise Refusal("No game is being played here. `/game new` starts one.")
    if query.choice == "ask":
        return await ask_to_end(context)
    order = ending_by(context)
    return await context.carry_out(order) if query.choice else confirm_end(context, query)


def confirm_end(context: Context, request: End | OpenGame) -> Reply:
    """Ask whether to end the game. Each button is `request` with its `choice` filled in."""

    def choose(label: str, choice: Choice) -> Button:
        return Button(label, request.__replace__(choice=choice), "turn")

    if ending_by(context).how != "conceded":
        line = "That ends the game in progress, as it stands. Its log and report are kept."
        return Reply([line], [choose("Confirm", "confirm")], private=True)
    line = "Ending the game in progress is a concession, unless the other side agrees to stop."
    seat = context.state.seat_of(context.player)
    if seat and len(context.state.players(seat.side)) > 1:
        line += " It ends for your allies too: `/game leave` lets them play on with your ships."
    buttons = [choose("Confirm and concede", "confirm")]
    buttons += [choose("Ask them to agree", "ask")] if opponents(context) else []
    return Reply([line], buttons, private=True)


async def ask_to_end(context: Context, then: str | None = None) -> Reply:
    if not (judges := opponents(context)):
        raise Refusal("There is nobody to ask now. Use `/game end` again.")
    terms = (f"The result would be: {verdict_of(leader(context.state))}.",)
    return await ask(context, Motion("end", context.player, terms, then=then), (judges,))


@answer.register
async def _delete(query: Delete, context: Context) -> Reply:
    newest = await context.numbered(None)
    for number in range(1, newest.number + 1):
        check_entitled(replace(context, game=await context.numbered(number)), "erase")
    games = count(newest.number, "game")
    concedes = not newest.state.result and ending_by(context).how == "conceded"
    forfeit = " That concedes the one in progress." if concedes else ""
    if not query.confirmed:
        line = (
            f"That erases this channel's {games} for good: orders, dice, reports and all." + forfeit
        )
        return Reply([line], [Button("Confirm and erase", Delete(True), "version")], private=True)
    await context.store.games.erase(newest.channel)
    context.game = Game(newest.channel, 1, newest.server, context.new_seed(), 0, State())
    return Reply([f"{context.player.name} erased this channel's {games}.{forfeit}"])
