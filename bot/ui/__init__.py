"""The parts that replies are made of: text, buttons, queries and commands."""
