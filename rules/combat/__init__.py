"""What land and sea share: hits, wounds, saves, Leadership and war machines."""
