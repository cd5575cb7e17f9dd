"""Importing, reviewing, showing and exporting an army."""
