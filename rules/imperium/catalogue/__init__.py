"""The game's data: its rulebook, the shapes of its rows, and `/lookup`."""
