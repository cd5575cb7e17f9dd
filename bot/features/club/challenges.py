"""Challenging a player to a game. A channel's presses queue, so only one can settle it."""

from collections.abc import Sequence

from bot.base import clock
from bot.features.context import Context, answer
from bot.features.game.checklist import house_in_words
from bot.features.game.new_game import fix_terms
from bot.features.game.results import SHORT_SEAL
from bot.records import Challenge, ThreadGame
from bot.ui.markup import bold, channel_link, small, when
from bot.ui.queries.club import AcceptChallenge, DeclineChallenge, MakeChallenge, WithdrawChallenge
from bot.ui.reply import Button, Reply, refusal
from rules.core.dice import seal_of
from rules.core.limits import LIMITS
from rules.core.players import COMPUTER, Player
from rules.core.refusal import Refusal
from rules.core.words import count
from rules.data.warship import WARSHIP
from rules.table.new_game import NewGame


def challenge_reply(challenge: Challenge) -> Reply:
    by, to, key = challenge.by, challenge.to, challenge.key
    lines = [
        bold(f"{by.name} challenges {_whom(challenge)}"),
        f"{_terms(challenge.terms)}.",
        challenge.terms.scenario.objective,
        small(
            f"Accept opens a thread for the game, with {by.name} as Red. "
            f"This lapses {when(challenge.lapses)}."
        ),
    ]
    buttons = [
        Button("Accept", AcceptChallenge(key), primary=True),
        *([Button("Decline", DeclineChallenge(key))] if to else []),
        Button("Withdraw", WithdrawChallenge(key)),
    ]
    return Reply(lines, buttons, ping=[to] if to else [])


def accepted(challenge: Challenge, player: Player, thread: str | None) -> Reply:
    """The thread has the ping."""
    line = f"{player.name} accepts {challenge.by.name}'s challenge.{where_played(thread)}"
    return Reply([line], settles=True)


def where_played(thread: str | None) -> str:
    return f" The game is in {channel_link(thread)}." if thread else ""


def declined(challenge: Challenge, player: Player) -> Reply:
    line = f"{player.name} declines {challenge.by.name}'s challenge."
    return Reply([line], ping=[challenge.by], settles=True)


def withdrawn(challenge: Challenge, player: Player) -> Reply:
    whose = "their" if player.id == challenge.by.id else f"{challenge.by.name}'s"
    line = f"{player.name} withdraws {whose} challenge to {_whom(challenge)}."
    return Reply([line], settles=True)


def too_many(waiting: Sequence[Challenge]) -> Reply:
    return refusal(
        f"You may have {LIMITS.open_challenges} challenges open in a channel. Withdraw one first.",
        [
            Button(f"Withdraw: {_whom(c)}, {c.terms.scenario.title}", WithdrawChallenge(c.key))
            for c in waiting
        ],
    )


def _whom(challenge: Challenge) -> str:
    return challenge.to.name if challenge.to else "anyone"


def _terms(terms: NewGame) -> str:
    scenario = terms.scenario
    points = terms.points or (WARSHIP.max_points if scenario.sea else None)
    size = f"{points:,} points each" if points else "no limit on points"
    length = [count(scenario.rounds, "round")] if scenario.rounds else []
    rules = "club rules" if terms.rules == "club" else "rules as written"
    if house := terms.house:
        rules = house_in_words(house)
    return f"{scenario.title}: {', '.join((size, *length, rules))}"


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
