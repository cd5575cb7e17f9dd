"""The panel for a land turn on the bot's map."""
