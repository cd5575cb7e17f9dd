"""Draws a whole game as an animated GIF."""
