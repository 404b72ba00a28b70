"""Rounds, attacks, dodges, range and actions."""
