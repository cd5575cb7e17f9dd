"""Drawing a land battle."""
