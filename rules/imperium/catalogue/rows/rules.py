"""Summaries of the rules."""

from rules.core.catalogue.book import Row


class Rule(Row, frozen=True, kw_only=True):
    """A rule in brief, for `/lookup`."""
