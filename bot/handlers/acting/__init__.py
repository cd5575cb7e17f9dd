"""Requests that act on a channel's stored history: opening, ending, undoing and consent."""
