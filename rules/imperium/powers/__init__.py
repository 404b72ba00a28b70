"""Psionic talents."""
