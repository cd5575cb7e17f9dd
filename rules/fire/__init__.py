"""Fire: catching, burning out and spreading."""
