"""The game as a whole: turns, seats, consent, undo, switches and leagues."""
