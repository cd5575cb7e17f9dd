"""Importing, showing and exporting an army."""
