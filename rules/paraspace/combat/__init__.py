"""Initiative, attacks, defences and the other Actions of a fight."""
