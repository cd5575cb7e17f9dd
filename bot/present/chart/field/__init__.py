"""The map of a land battle."""
