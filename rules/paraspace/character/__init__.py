"""The stored character, its derived figures, its sheet and its file."""
