"""The pages of the panel for a land turn, on the bot's map or the players' own."""
