"""What a game is made of: its state and pieces, orders and events, dice, and the data's schemas."""
