"""What passes between the layers: requests, replies, button ids, markup and commands."""
