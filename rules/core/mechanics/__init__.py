"""Mechanics that are written once, over what each game supplies."""
