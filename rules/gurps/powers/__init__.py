"""Supernatural powers, what they cost and how they are resisted."""
