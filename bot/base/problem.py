"""Trouble that the host, not a player, has to put right."""


class Problem(Exception):
    """Its message is one plain sentence, shown in place of a traceback."""
