"""Challenging a player to a game. A channel's presses queue, so only one can settle it."""

from bot.base import clock
from bot.features.club.challenges_challenges import (
    accepted,
    challenge_reply,
    declined,
    too_many,
    where_played,
    withdrawn,
)
from bot.features.context import Context, answer
from bot.features.game.new_game import fix_terms
from bot.features.game.results import SHORT_SEAL
from bot.records_challenges import Challenge
from bot.records_threads import ThreadGame
from bot.ui.queries.club import AcceptChallenge, DeclineChallenge, MakeChallenge, WithdrawChallenge
from bot.ui.reply import Button, Reply, refusal
from rules.core.dice import seal_of
from rules.core.limits import LIMITS
from rules.core.players import COMPUTER, Player
from rules.core.refusal import Refusal


@answer.register
async def _challenge(query: MakeChallenge, context: Context) -> Reply:
    caller, table, now = context.caller, context.store.challenges, clock.now()
    if query.player and query.player.id == caller.player.id:
        raise Refusal("You cannot challenge yourself. Name another player, or leave `player` out.")
    if query.player and query.player.id == COMPUTER.id:
        raise Refusal("The computer needs no challenge: use `/game new opponent:computer`.")
    terms = await fix_terms(context, query.scenario, query.points, query.rules)
    await context.threads.check(caller.channel)
    waiting = await table.made_by(caller.channel, caller.player.id, now)
    if len(waiting) >= LIMITS.open_challenges:
        return too_many(waiting)
    context.rate_limit("challenges")
    key = f"challenge-{caller.cause or seal_of(context.new_seed())[:SHORT_SEAL]}"
    lapses = now + LIMITS.challenge_days * clock.DAY
    challenge = Challenge(key, caller.channel, caller.player, query.player, terms, lapses)
    await table.add(challenge)
    return challenge_reply(challenge)


@answer.register
async def _accept(query: AcceptChallenge, context: Context) -> Reply:
    challenge, caller = await _still_open(query.key, context), context.caller
    _check_challenged(challenge, caller.player)
    context.rate_limit("challenges")
    red, blue = challenge.by, caller.player
    name = f"{red.name} v {blue.name}"
    wanted = ThreadGame(query.key, caller.channel, caller.server, name, challenge.terms, red, blue)
    try:
        opened = await context.threads.open(wanted)
    except Refusal as error:
        again = Button("Accept again", query, primary=True)
        return refusal(f"{error} The challenge is still open.", [again])
    return accepted(challenge, blue, opened.thread)


@answer.register
async def _decline(query: DeclineChallenge, context: Context) -> Reply:
    challenge, player = await _still_open(query.key, context), context.caller.player
    _check_challenged(challenge, player)
    await context.store.challenges.remove(query.key)
    return declined(challenge, player)


@answer.register
async def _withdraw(query: WithdrawChallenge, context: Context) -> Reply:
    challenge, player = await _still_open(query.key, context), context.caller.player
    if player.id != challenge.by.id and not context.manager:
        raise Refusal(f"Only {challenge.by.name}, or a manager of the channel, can withdraw that.")
    await context.store.challenges.remove(query.key)
    return withdrawn(challenge, player)


async def _still_open(key: str, context: Context) -> Challenge:
    if challenge := await context.store.challenges.find(context.caller.channel, key, clock.now()):
        return challenge
    thread, game = await context.store.threads.find(key) or (None, None)
    if game:
        raise Refusal(f"That challenge has been accepted.{where_played(thread)}")
    raise Refusal(
        "That challenge was declined or withdrawn, or has lapsed. `/game challenge` makes another."
    )


def _check_challenged(challenge: Challenge, player: Player) -> None:
    if player.id == challenge.by.id:
        raise Refusal("That is your own challenge. Wait for an answer, or press Withdraw.")
    if challenge.to and player.id != challenge.to.id:
        raise Refusal(
            f"That challenge is for {challenge.to.name}. `/game challenge` makes one of your own."
        )
