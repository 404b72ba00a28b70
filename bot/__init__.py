"""The process: command line, settings, client, storage and the local table."""
