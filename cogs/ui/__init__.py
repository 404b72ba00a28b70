"""Drawing messages and their buttons."""
