"""Making a new character, from a template or in the builder."""
