"""The character file, in YAML that a person can write."""
