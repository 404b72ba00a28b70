"""Checks and fights, from a command to the next prompt."""
