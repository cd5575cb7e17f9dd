"""The error for trouble that the host, and not a player, has to put right."""


class Problem(Exception):
    """An error whose message is one plain sentence, shown to the host in place of a traceback."""
