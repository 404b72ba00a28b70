"""What a character owns, and /gear."""
