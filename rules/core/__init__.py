"""What the game systems share."""
