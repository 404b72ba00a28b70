"""A character: what is stored, what is derived from it, and how it is shown."""
