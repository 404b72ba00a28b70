"""Checks, posts, calls and fights, and showing how they stand."""
