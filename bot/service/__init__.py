"""Serves requests for both Discord and the terminal, and runs the computer's turns and drawing."""
