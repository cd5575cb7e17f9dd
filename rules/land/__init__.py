"""Land battles: declared hits, war machines, charges, fights and victory."""
