"""A character: what is stored, what is derived, and their sheet and files."""
