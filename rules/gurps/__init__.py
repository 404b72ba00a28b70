"""A group's house rules for GURPS: 3d6 rolls, wounds, Physical Defence and Quintessence."""
