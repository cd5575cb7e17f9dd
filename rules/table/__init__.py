"""Rules for the game as a whole: set-up, seats, turns, consent, undo, the ending and leagues."""
