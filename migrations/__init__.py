"""Numbered SQL scripts, applied in order and tracked in `PRAGMA user_version`."""
