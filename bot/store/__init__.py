"""Reads and writes everything on disk: all the SQL, and the host's scenario files."""
