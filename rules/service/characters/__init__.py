"""Making, reading and importing characters."""
