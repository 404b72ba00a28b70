"""Keeping, rolling and starting what a GM has prepared."""
