"""A challenge, and what came of it."""

from collections.abc import Sequence

from bot.features.game.checklist_rule_lines import house_in_words
from bot.records_challenges import Challenge
from bot.ui.markup import bold, channel_link, small, when
from bot.ui.queries.club import AcceptChallenge, DeclineChallenge, WithdrawChallenge
from bot.ui.reply import Button, Reply, refusal
from rules.core.limits import LIMITS
from rules.core.players import Player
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
