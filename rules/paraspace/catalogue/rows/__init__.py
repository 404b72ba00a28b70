"""The kinds of row in the rulebook, by subject."""
