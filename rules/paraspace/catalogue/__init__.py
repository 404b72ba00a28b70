"""The rulebook's data, and /lookup."""
