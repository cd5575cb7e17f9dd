"""Units on the bot's map: the ground under them, the room around them, and what they see."""
