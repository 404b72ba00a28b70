"""Summing up many lines of the journal in a few."""
