"""The computer player on land, which also suggests plans to people."""
