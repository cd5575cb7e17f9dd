"""Requests that the bot answers itself, without giving the rules an order."""
