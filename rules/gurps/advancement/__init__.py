"""Spending points to improve a character."""
