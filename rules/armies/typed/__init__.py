"""Reads army lists that players type or post, and writes them. Start at `lists`."""
