"""Drawing maps and replays."""
