"""What a character carries, and `/gear`."""
