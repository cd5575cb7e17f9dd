"""The magic phase: wizards, casting, dispelling, and what each kind of spell does."""
