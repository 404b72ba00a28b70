"""Receiving interactions, answering them in time, timers, and Discord's errors."""
