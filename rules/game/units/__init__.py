"""The orders that serve both a regiment ashore and a squad aboard ship."""
