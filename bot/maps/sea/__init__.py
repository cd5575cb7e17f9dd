"""Draws the map of a sea battle."""
