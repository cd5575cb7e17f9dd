"""Limits how many requests, and how much processor time, one Discord user may have in a minute."""

import math
from collections import OrderedDict
from functools import partial
from typing import Literal

from discord.ext.commands import Cooldown

from bot.base import clock
from bot.base.workers import Owner
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal

Work = Literal[
    "orders", "pictures", "reports and exports", "replays", "computer turns", "challenges"
]

PER_MINUTE: dict[Work, int] = {
    "orders": LIMITS.orders,
    "pictures": LIMITS.pictures,
    "reports and exports": LIMITS.reports,
    "replays": LIMITS.replays,
    "computer turns": LIMITS.computer_turns,
    "challenges": LIMITS.challenges,
}


class OverShare(Refusal):
    """A player has used their share of the processor's time."""


class RateLimits:
    def __init__(self) -> None:
        # Least recently used first. discord.py's own mapping looks at every player at each use.
        self._buckets = {work: OrderedDict[str, Cooldown]() for work in PER_MINUTE}
        self._all_replays = Cooldown(LIMITS.all_replays, 60)
        # When each player will have their whole share again. Least recently charged first.
        self._restored = OrderedDict[str, float]()

    def owner(self, player: str) -> Owner:
        """Return an owner for jobs whose time counts against this player's share."""
        return Owner(player, partial(self._charge, player))

    def check_share(self, player: str) -> None:
        """Refuse a player who has used up their share of processor time."""
        if (wait := self._restored.get(player, 0) - clock.now() - 60) > 0:
            raise OverShare(
                f"Your commands have used over {LIMITS.processor_seconds} s of my processor's "
                f"time in a minute. Try again in {math.ceil(wait)} s. A table with fewer pieces "
                "uses less."
            )

    def _charge(self, player: str, seconds: float) -> None:
        now, restored = clock.now(), self._restored
        while restored and next(iter(restored.values())) <= now:
            restored.popitem(last=False)
        since = max(now, restored.pop(player, now))
        restored[player] = since + 60 * seconds / LIMITS.processor_seconds

    def take(self, player: str, work: Work, amount: int = 1) -> None:
        """Count work against a player's allowance for the minute, and refuse any excess."""
        now, buckets = clock.now(), self._buckets[work]
        while buckets and next(iter(buckets.values())).get_tokens(now) == PER_MINUTE[work]:
            buckets.popitem(last=False)
        bucket = buckets[player] = buckets.get(player) or Cooldown(PER_MINUTE[work], 60)
        buckets.move_to_end(player)
        if wait := bucket.update_rate_limit(now, tokens=amount):
            raise Refusal(
                f"That is over {PER_MINUTE[work]} {work} in a minute. "
                f"Try again in {math.ceil(wait)} s."
            )
        # They are drawn one at a time, so this keeps their queue short.
        if work == "replays" and (wait := self._all_replays.update_rate_limit(now)):
            raise Refusal(f"I am busy with other replays. Try again in {math.ceil(wait)} s.")
