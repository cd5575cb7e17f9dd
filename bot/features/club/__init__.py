"""What lies across games: challenges, leagues, saved forces and `/game mine`."""
