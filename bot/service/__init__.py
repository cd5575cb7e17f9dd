"""The one path of every request, the computer's turn, and drawing off the event loop."""
