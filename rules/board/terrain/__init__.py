"""Terrain: its kinds, laying it out, and what is near what."""
