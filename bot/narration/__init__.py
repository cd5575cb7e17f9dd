"""Events in words. Importing a module registers how its events are told."""

from bot.narration import checks, fire, game, gunnery, rolls, ships, troops, turns, weather

__all__ = ["checks", "fire", "game", "gunnery", "rolls", "ships", "troops", "turns", "weather"]
