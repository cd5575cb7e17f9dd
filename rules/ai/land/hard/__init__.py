"""The hard general. Start with `orders.py`, which chooses the orders of a turn."""
