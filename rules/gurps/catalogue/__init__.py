"""The rulebook: its rows, and the pages that describe them."""
