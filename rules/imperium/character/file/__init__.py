"""The Imperium's part of a character file."""
