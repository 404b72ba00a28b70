"""Making a new character, with the builder or from a template."""
