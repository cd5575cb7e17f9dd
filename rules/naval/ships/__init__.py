"""What every naval rule needs: finding a ship, its guns and crew, damage, fire and wind."""
