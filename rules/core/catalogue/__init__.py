"""Rulebooks: the rows of game data, with a server's homebrew laid over them."""
