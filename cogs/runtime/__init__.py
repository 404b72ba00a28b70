"""Receiving interactions, answering them in time, and Discord's errors."""
