"""Weather: its tables, rolling and changing it, and what it lets a weapon do."""
