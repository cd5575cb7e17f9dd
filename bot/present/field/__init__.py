"""A turn on the land map, a phase at a time, with the general's plan for each."""
