"""Thaumaturgy, Telluric and Inherent magic, and Special Abilities (ParaSpace, pp. 36-53)."""
