"""Sailing, running, fleeing and drifting."""
