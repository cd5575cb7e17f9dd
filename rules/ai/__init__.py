"""The computer player ("the admiral"), and the moves and shots that the bot suggests to people.

It sees only the game's state, and never the dice that are still to come.
"""
