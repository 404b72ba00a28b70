"""Reading a channel's journal back: its log, searches of it, and its story as a file."""
