"""How much one Discord user may ask for."""

import math
from typing import Literal

from discord.ext.commands import Cooldown, CooldownMapping

from bot.base import clock
from rules import Refusal
from rules.base.limits import LIMITS

Work = Literal[
    "orders", "pictures", "reports and exports", "replays", "computer turns", "challenges"
]

A_MINUTE: dict[Work, int] = {
    "orders": LIMITS.orders,
    "pictures": LIMITS.pictures,
    "reports and exports": LIMITS.reports,
    "replays": LIMITS.replays,
    "computer turns": LIMITS.computer_turns,
    "challenges": LIMITS.challenges,
}


class RateLimits:
    def __init__(self) -> None:
        self._buckets = {
            work: CooldownMapping[str].from_cooldown(most, 60, lambda player: player)
            for work, most in A_MINUTE.items()
        }
        self._all_replays = Cooldown(LIMITS.all_replays, 60)

    def take(self, player: str, work: Work, amount: int = 1) -> None:
        if wait := self._buckets[work].update_rate_limit(player, clock.now(), amount):
            raise Refusal(
                f"That is over {A_MINUTE[work]} {work} in a minute. "
                f"Try again in {math.ceil(wait)} s."
            )
        # They are drawn one at a time, so this keeps their queue short.
        if work == "replays" and (wait := self._all_replays.update_rate_limit(clock.now())):
            raise Refusal(f"I am busy with other replays. Try again in {math.ceil(wait)} s.")
