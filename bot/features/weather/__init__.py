"""The pages and wording of the weather rules."""
