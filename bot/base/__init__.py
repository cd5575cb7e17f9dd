"""Plumbing that knows nothing of a game: the clock, settings, text files, limits and workers."""
