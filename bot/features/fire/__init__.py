"""The pages and wording of the fire rules."""
