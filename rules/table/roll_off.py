"""Settles something between the two sides by rolling a die each."""

from rules.core.orders import Play
from rules.core.pieces import Side


def roll_off(play: Play, purpose: str) -> tuple[tuple[tuple[int, int], ...], Side]:
    """Roll until the dice differ. Return each pair, with Red's die first, and the higher side."""
    rolls = [play.dice.to(purpose).two()]
    while rolls[-1][0] == rolls[-1][1]:
        rolls.append(play.dice.to(purpose).two())
    red, blue = rolls[-1]
    return tuple(rolls), "Red" if red > blue else "Blue"
