"""The magic phase: its wording, its pages and its standing orders."""
