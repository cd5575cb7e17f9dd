"""Events in words. Importing a module registers how its events are told."""

from bot.narration import (
    checks,
    fighting,
    fire,
    game,
    gunnery,
    rolls,
    ships,
    troops,
    turns,
    weather,
)

__all__ = [
    "checks",
    "fighting",
    "fire",
    "game",
    "gunnery",
    "rolls",
    "ships",
    "troops",
    "turns",
    "weather",
]
