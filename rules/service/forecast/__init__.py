"""The odds of a check or an attack, and forecasts of a fight."""
