"""The SQL store: one database, with every row keyed by server."""
