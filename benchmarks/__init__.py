"""`make bench`. Each figure is a ratio to something measured in the same run, where it can be."""
