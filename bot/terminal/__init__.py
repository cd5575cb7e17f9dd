"""Runs the bot's commands without Discord, at a prompt or from a script."""
