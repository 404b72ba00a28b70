"""The picture of a map. Only a server that has a map imports any of this."""
