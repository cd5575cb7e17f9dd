"""The game as a whole: opening it, its switches, and dice rolled for their own sake."""
