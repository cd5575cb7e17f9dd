"""Armies: reading lists, and putting them on the table."""
