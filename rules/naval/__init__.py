"""Warship: fleets, sailing, gunnery and boarding."""
