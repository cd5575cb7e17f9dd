"""The game as a whole: turns, seats, consent, opening and ending, switches and free rolls."""
