"""Fire: terrain that catches, burns, spreads and hurts."""
