"""Requests that only look."""
