"""Readers for the army lists that other programs export. Start at `detection`."""
