"""The computer player at sea, which also suggests plans to people."""
