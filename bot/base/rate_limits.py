"""How much one Discord user may ask for."""

import math
from typing import Literal

from discord.ext.commands import CooldownMapping

from bot.base import clock
from rules import Refusal
from rules.base.limits import LIMITS

Work = Literal["orders", "pictures", "reports and exports", "computer turns", "challenges"]

A_MINUTE: dict[Work, int] = {
    "orders": LIMITS.orders,
    "pictures": LIMITS.pictures,
    "reports and exports": LIMITS.reports,
    "computer turns": LIMITS.computer_turns,
    "challenges": LIMITS.challenges,
}


class RateLimits:
    def __init__(self) -> None:
        self._buckets = {
            work: CooldownMapping[str].from_cooldown(most, 60, lambda player: player)
            for work, most in A_MINUTE.items()
        }

    def take(self, player: str, work: Work, amount: int = 1) -> None:
        if wait := self._buckets[work].update_rate_limit(player, clock.now(), amount):
            raise Refusal(
                f"That is over {A_MINUTE[work]} {work} in a minute. "
                f"Try again in {math.ceil(wait)} s."
            )
