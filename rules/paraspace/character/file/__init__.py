"""Reading and writing a character file."""
