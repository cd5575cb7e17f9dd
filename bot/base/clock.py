"""The time, from the clock that a simulated Discord can move."""

import discord.utils

HOUR = 3600
DAY = 24 * HOUR


def now() -> float:
    return discord.utils.utcnow().timestamp()
