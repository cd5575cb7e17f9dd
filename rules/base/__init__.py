"""What every rule is written with: records, refusals, limits, and reading names and lists."""
