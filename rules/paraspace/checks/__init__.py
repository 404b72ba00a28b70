"""The D10 roll, its modifiers, and /check."""
