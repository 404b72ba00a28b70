"""Rendering, buttons, forms and autocomplete."""
