"""Buying, listing, deploying and correcting ships and batteries."""
