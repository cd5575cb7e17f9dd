"""Dice rolled for their own sake: reading the notation, and throwing what it asks for."""

from rules.game.rolling.notation import LONGEST_LABEL
from rules.game.rolling.reading import read_roll
from rules.game.rolling.throwing import DiceRolled, Roll

__all__ = ["LONGEST_LABEL", "DiceRolled", "Roll", "read_roll"]
