"""Damage, armour, wounds, hazards and healing."""
