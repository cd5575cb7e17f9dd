"""Draws the map of a land battle."""
