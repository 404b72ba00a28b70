"""What a GM prepares ahead of play: random tables and encounters."""
