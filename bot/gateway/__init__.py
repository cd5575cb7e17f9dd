"""Connects the bot to Discord: receives interactions, and sends and edits messages."""
