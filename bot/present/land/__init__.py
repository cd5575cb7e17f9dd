"""A land turn's panel: the unit in hand, and the pages that ask how things stand."""
