"""The wording of a game's own events, and of whole entries."""
