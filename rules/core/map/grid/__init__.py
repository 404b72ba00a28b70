"""The geometry of a grid of squares, which knows nothing of fights."""
