"""Draws maps and replays. `drawing.draw` makes a map, and `replay.animation.Camera` a replay."""
