"""What a monster does once its rider has been slain."""

from rules.core.orders import Play


def move_riderless_monsters(play: Play) -> None:
    """Make the moves that the active side's riderless monsters must make."""
