"""Levels, and spending what they give on skills."""
