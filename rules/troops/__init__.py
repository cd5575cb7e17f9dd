"""Units: listing them, and reading what players say about them."""
