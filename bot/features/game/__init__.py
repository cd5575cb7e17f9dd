"""Features that every game has: opening, set-up, results, status, undo, the log and the end."""
