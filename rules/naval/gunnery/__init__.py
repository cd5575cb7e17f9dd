"""Broadsides: arcs, aiming, firing and their odds."""
