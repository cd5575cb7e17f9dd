"""The current time, from discord.py's clock, which the tests' simulated Discord can move."""

import discord.utils

HOUR = 3600
DAY = 24 * HOUR


def now() -> float:
    return discord.utils.utcnow().timestamp()
