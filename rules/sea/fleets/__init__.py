"""Buying, listing, deploying and correcting ships."""
