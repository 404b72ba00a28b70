"""Checks of a host's set-up, for `roundkeeper doctor` and for the warnings at start."""
