"""The keys of a character file that reading and writing share."""

from rules.imperium.character.model import Pool

STATISTICS: tuple[Pool, ...] = ("Body", "Res", "MS")
ITEM_COUNTERS = ("used", "wear", "fouling")
