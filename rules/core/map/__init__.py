"""Where fighters stand, and how far apart they are."""
