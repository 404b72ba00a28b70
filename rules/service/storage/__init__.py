"""What is stored for a server, and how one command reads and writes it."""
