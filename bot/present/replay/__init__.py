"""A battle as an animation."""
