"""Charts, portraits and the map's picture, as parts of a message."""
