"""Whole-server work: campaigns, privacy, retention and validation."""
