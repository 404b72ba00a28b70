"""Text in and out: names as people type them, and markdown as they read it."""
