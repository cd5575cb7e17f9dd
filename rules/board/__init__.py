"""The table: geometry, courses, sight and terrain, for anything that has a footprint."""
