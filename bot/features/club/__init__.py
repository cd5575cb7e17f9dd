"""Features that span games: challenges, leagues, saved forces and `/game mine`."""
