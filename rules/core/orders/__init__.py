"""Orders: the Actions that someone gives ahead of time, and how they are read and followed."""
