"""The keys of a character file that reading and writing share."""

from typing import Any

from rules.imperium.character.fields import NUMBERS
from rules.imperium.character.model import Pool

STATISTICS: tuple[Pool, ...] = ("Body", "Res", "MS")
NUMBER_LIMITS = {
    field: (least, most) for field, least, most in NUMBERS.values() if field != "level"
}
HEALTH_LIMITS = {"exposure": 1000, "rested": 86_400, "treated": 100, "doses": 100}
ITEM_COUNTERS = ("used", "wear", "fouling")


def without_empty(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
