"""Reading a line that is typed at the local table, and finding what it means."""
