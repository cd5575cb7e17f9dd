"""Land battles: deployment, movement, charges, shooting, close combat and victory."""
