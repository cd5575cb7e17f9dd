"""Describing a unit: its profile, traits and weapons, and finding it by name."""
