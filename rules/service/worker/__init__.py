"""Keeping slow work off the event loop."""
