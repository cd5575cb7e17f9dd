"""The same commands at a prompt, or from a script."""
