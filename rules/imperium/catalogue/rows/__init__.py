"""The shapes of the rows in the catalogues, which homebrew shares."""
