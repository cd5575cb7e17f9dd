"""Makes, accepts, declines and withdraws challenges.

A channel's presses are queued, so only one of them can settle a challenge.
"""

from collections.abc import Sequence

from bot.base import clock
from bot.features.context import Context, answer
from bot.features.game.checklist import house_rules_text, sealed_lists_term
from bot.features.game.new_game import resolve_terms
from bot.features.game.story import SHORT_SEAL
from bot.features.game.turn_clock import clock_term
from bot.stored_records import Challenge, ThreadGame
from bot.ui.markup import bold, channel_link, relative_time, small
from bot.ui.queries.club import AcceptChallenge, DeclineChallenge, MakeChallenge, WithdrawChallenge
from bot.ui.reply import Button, Reply, refusal_reply
from rules.core.dice import seal_of
from rules.core.limits import LIMITS
from rules.core.players import COMPUTER, Player
from rules.core.refusal import Refusal
from rules.core.words import count
from rules.data.sea import WARSHIP
from rules.table.new_game import NewGame


def challenge_reply(challenge: Challenge) -> Reply:
    """Return the public message that announces a challenge, with its buttons."""
    by, to, key = challenge.by, challenge.to, challenge.key
    lines = [
        bold(f"{by.name} challenges {_challenged_name(challenge)}"),
        f"{_terms_text(challenge.terms)}.",
        challenge.terms.scenario.objective,
        small(
            f"Accept opens a thread for the game, with {by.name} as Red. "
            f"This lapses {relative_time(challenge.lapses)}."
        ),
    ]
    buttons = [
        Button("Accept", AcceptChallenge(key), primary=True),
        *([Button("Decline", DeclineChallenge(key))] if to else []),
        Button("Withdraw", WithdrawChallenge(key)),
    ]
    return Reply(lines, buttons, ping=[to] if to else [])


def _accepted_reply(challenge: Challenge, player: Player, thread: str | None) -> Reply:
    """Announce an acceptance without a ping, since the new thread pings both players."""
    line = f"{player.name} accepts {challenge.by.name}'s challenge.{_thread_sentence(thread)}"
    return Reply([line], settles=True)


def _thread_sentence(thread: str | None) -> str:
    return f" The game is in {channel_link(thread)}." if thread else ""


def _declined_reply(challenge: Challenge, player: Player) -> Reply:
    line = f"{player.name} declines {challenge.by.name}'s challenge."
    return Reply([line], ping=[challenge.by], settles=True)


def _withdrawn_reply(challenge: Challenge, player: Player) -> Reply:
    whose = "their" if player.id == challenge.by.id else f"{challenge.by.name}'s"
    line = f"{player.name} withdraws {whose} challenge to {_challenged_name(challenge)}."
    return Reply([line], settles=True)


def _too_many_reply(waiting: Sequence[Challenge]) -> Reply:
    return refusal_reply(
        f"You may have {LIMITS.open_challenges} challenges open in a channel. Withdraw one first.",
        [
            Button(
                f"Withdraw: {_challenged_name(c)}, {c.terms.scenario.title}",
                WithdrawChallenge(c.key),
            )
            for c in waiting
        ],
    )


def _challenged_name(challenge: Challenge) -> str:
    return challenge.to.name if challenge.to else "anyone"


def _terms_text(terms: NewGame) -> str:
    scenario = terms.scenario
    points = terms.points or (WARSHIP.max_points if scenario.sea else None)
    size = f"{points:,} points each" if points else "no limit on points"
    length = [count(rounds, "round")] if (rounds := terms.rounds or scenario.rounds) else []
    rules = "club rules" if terms.rules == "club" else "rules as written"
    if house := terms.house:
        rules = house_rules_text(house)
    extras = (*sealed_lists_term(terms), *clock_term(terms.options))
    return f"{scenario.title}: {', '.join((size, *length, rules, *extras))}"


@answer.register
async def _make_challenge(query: MakeChallenge, context: Context) -> Reply:
    caller, table, now = context.caller, context.store.challenges, clock.now()
    if query.player and query.player.id == caller.player.id:
        raise Refusal("You cannot challenge yourself. Name another player, or leave `player` out.")
    if query.player and query.player.id == COMPUTER.id:
        raise Refusal("The computer needs no challenge: use `/game new opponent:computer`.")
    terms = await resolve_terms(
        context, query.scenario, query.points, query.rules, query.sealed_lists, query.clock
    )
    await context.threads.check(caller.channel)
    waiting = await table.made_by(caller.channel, caller.player.id, now)
    if len(waiting) >= LIMITS.open_challenges:
        return _too_many_reply(waiting)
    context.rate_limit("challenges")
    key = f"challenge-{caller.cause or seal_of(context.new_seed())[:SHORT_SEAL]}"
    lapses = now + LIMITS.challenge_days * clock.DAY
    challenge = Challenge(key, caller.channel, caller.player, query.player, terms, lapses)
    await table.add(challenge)
    return challenge_reply(challenge)


@answer.register
async def _accept_challenge(query: AcceptChallenge, context: Context) -> Reply:
    challenge, caller = await _find_open_challenge(query.key, context), context.caller
    _check_may_answer(challenge, caller.player)
    context.rate_limit("challenges")
    red, blue = challenge.by, caller.player
    name = f"{red.name} v {blue.name}"
    wanted = ThreadGame(query.key, caller.channel, caller.server, name, challenge.terms, red, blue)
    try:
        opened = await context.threads.open(wanted)
    except Refusal as error:
        again = Button("Accept again", query, primary=True)
        return refusal_reply(f"{error} The challenge is still open.", [again])
    return _accepted_reply(challenge, blue, opened.thread)


@answer.register
async def _decline_challenge(query: DeclineChallenge, context: Context) -> Reply:
    challenge, player = await _find_open_challenge(query.key, context), context.caller.player
    _check_may_answer(challenge, player)
    await context.store.challenges.remove(query.key)
    return _declined_reply(challenge, player)


@answer.register
async def _withdraw_challenge(query: WithdrawChallenge, context: Context) -> Reply:
    challenge, player = await _find_open_challenge(query.key, context), context.caller.player
    if player.id != challenge.by.id and not context.manager:
        raise Refusal(f"Only {challenge.by.name}, or a manager of the channel, can withdraw that.")
    await context.store.challenges.remove(query.key)
    return _withdrawn_reply(challenge, player)


async def _find_open_challenge(key: str, context: Context) -> Challenge:
    if challenge := await context.store.challenges.find(context.caller.channel, key, clock.now()):
        return challenge
    thread, game = await context.store.threads.find(key) or (None, None)
    if game:
        raise Refusal(f"That challenge has been accepted.{_thread_sentence(thread)}")
    raise Refusal(
        "That challenge was declined or withdrawn, or has lapsed. `/game challenge` makes another."
    )


def _check_may_answer(challenge: Challenge, player: Player) -> None:
    """Refuse the challenger, and anyone whom the challenge is not for."""
    if player.id == challenge.by.id:
        raise Refusal("That is your own challenge. Wait for an answer, or press Withdraw.")
    if challenge.to and player.id != challenge.to.id:
        raise Refusal(
            f"That challenge is for {challenge.to.name}. `/game challenge` makes one of your own."
        )
