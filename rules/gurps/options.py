"""What the house rules leave to the GM, as table options."""

from rules.core.options import Option

NOT_SOLD = "GM only"
STARTING_POINTS = Option(
    "gurps.points",
    "Starting points",
    "What the builder gives a new character",
    ("100", "25", "50", "75", "125", "150", "200", "250", "300", "400", "500"),
)
TOUGHNESS = Option(
    "gurps.toughness",
    "Toughness cost",
    "Points for each level",
    (NOT_SOLD, "2", "3", "4", "5", "8", "10", "13", "15", "20"),
)
BACKGROUND = Option(
    "gurps.background",
    "Unusual Background cost",
    "It opens Evasion 3 and Quintessence 20",
    (NOT_SOLD, "5", "10", "15", "20", "25", "30", "40", "50"),
)
OPTIONS = (STARTING_POINTS, TOUGHNESS, BACKGROUND)
