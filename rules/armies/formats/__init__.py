"""Other programs' army lists, each read into entries."""
