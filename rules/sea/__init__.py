"""The Warship rules: fleets, movement, gunnery and boarding."""
