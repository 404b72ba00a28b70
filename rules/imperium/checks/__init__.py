"""The percentile roll, its modifiers, and `/check`."""
