"""What the party has in common: its stash, the spoils of its fights, and the game's time."""
