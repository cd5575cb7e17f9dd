"""The state, its pieces, orders, events, dice, refusals and limits."""
