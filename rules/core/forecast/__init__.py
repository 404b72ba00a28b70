"""The odds of a roll, and how a fight is likely to end."""
