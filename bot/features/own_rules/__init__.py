"""A table's own special rules, and the list of every rule in the armies."""
