"""Success rolls, their modifiers, and `/check`."""
