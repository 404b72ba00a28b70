"""The ParaSpace Basic Rules."""
