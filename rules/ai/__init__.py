"""The computer player, on land and at sea, and the orders that the bot suggests to people.

It sees only the game's state, and never the dice that are still to come.
"""
