"""Damage, wounds and healing."""
