"""The tour: a game that uses every command, control and autocomplete."""
