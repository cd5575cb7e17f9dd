"""Events in words. Importing a module registers how its events are told."""

from bot.narration import fire, gunnery, ships, turns, weather

__all__ = ["fire", "gunnery", "ships", "turns", "weather"]
