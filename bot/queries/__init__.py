"""What a player can ask without giving an order."""
