"""Making a new character, from a template or with the builder."""
