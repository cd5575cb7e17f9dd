"""Handles `/game delete`, which erases a channel's games."""

from dataclasses import replace

from bot.base import clock
from bot.features.context import Context, answer
from bot.store.outbox import Notice
from bot.stored_records import Game, is_on_discord
from bot.ui.queries.general import Delete
from bot.ui.reply import Button, Reply
from rules.core.limits import LIMITS
from rules.core.permissions import Actor, check_not_outsider, is_referee
from rules.core.players import Player
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import count
from rules.table.consent import check_may_end_or_erase, ending_without_consent


@answer.register
async def _erase_games(query: Delete, context: Context) -> Reply:
    newest = await context.load_game(None)
    if newest.state.league and not newest.state.result:
        raise Refusal("This league game needs a result first.", remedy=Remedy.SETTLE_FIXTURE)
    people: dict[str, Player] = {}  # by id, with those of the newest game last
    has_played = False
    for number in range(1, newest.number + 1):
        game_context = replace(context, game=await context.load_game(number))
        state = game_context.state
        check_not_outsider(game_context, "erase")
        check_may_end_or_erase(game_context, "erase")
        has_played |= bool(state.turn and state.seat_of(context.player))
        if not (has_played or state.reserved_for):
            _check_not_newcomer(game_context)
        for player in filter(None, (state.referee, *state.unseated_players, *state.people())):
            people.pop(player.id, None)
            people[player.id] = player
    others = [player for player in people.values() if player.id != context.player.id][
        -LIMITS.players :
    ]
    games = count(newest.number, "game")
    concedes = not newest.state.result and ending_without_consent(context).how == "conceded"
    forfeit = " That concedes the one in progress." if concedes else ""
    if not query.confirmed:
        line = (
            f"That erases this channel's {games} for good: orders, dice, reports and reminder "
            f"settings.{forfeit}"
        )
        return Reply(
            [line],
            [Button("Confirm and erase", Delete(True), "version", danger=True)],
            private=True,
        )
    line, notice = f"{context.player.name} erased this channel's {games}.{forfeit}", None
    if is_on_discord(newest.channel):
        ping = [player.id for player in others]
        notice = Notice(newest.id, newest.channel, context.player.id, line, clock.now(), ping)
    await context.store.games.erase(newest.channel, context.player.id, notice)
    context.game = Game(newest.channel, 1, newest.server, context.new_seed(), 0, State())
    return Reply([line], ping=others, shows=[notice.key] if notice else [])


def _check_not_newcomer(actor: Actor) -> None:
    """Refuse a player who joined someone else's set-up, since that needs nobody's consent."""
    people = actor.state.people()
    if people and people[0].id != actor.player.id and not (actor.manager or is_referee(actor)):
        raise Refusal(
            f"You joined {people[0].name}'s game, and it has not started. Only {people[0].name}, "
            "its referee or a manager of the channel can erase it."
        )
