"""Animating a whole game."""
