"""Reading and showing a moment of game time, which is counted in seconds from the first day."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from rules.core.character.effects import DAY, HOUR, MINUTE
from rules.core.text.thousands import without_group_commas
from rules.errors import Refusal

FIRST_MORNING = 8 * HOUR
MOST_DAYS = 1_000_000
LAST_SECOND = MOST_DAYS * DAY - 1

_TIME = re.compile(r"(?:^| )(?:at )?([0-9]{1,2})(?=:| ?[ap]m)(?::([0-9]{2}))? ?([ap]m)?$")
_DAY = re.compile(r"day ([0-9]{1,7})")
_DATES = ("%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%A %d %B %Y")


def time_words(seconds: int, first_day: date | None) -> str:
    """`Day 3, 14:05` or, with a calendar, `Friday 3 January 2442, 14:05`."""
    days, time = divmod(seconds, DAY)
    named = f"Day {days + 1:,}"
    if first_day:
        day = first_day + timedelta(days)
        named = f"{day:%A} {day.day} {day:%B} {day.year}"
    return f"{named}, {time // HOUR:02}:{time % HOUR // MINUTE:02}"


def read_time(typed: str, now: int, first_day: date | None) -> int:
    """A day, a time of day, or both. Whichever is left out stays as it is now."""
    text = " ".join(without_group_commas(typed).replace(",", " ").lower().split())
    days: int | None = now // DAY
    time: int | None = now % DAY
    if clock := _TIME.search(text):
        text, time = text[: clock.start()], _time_of_day(*clock.groups(""))
    if numbered := _DAY.fullmatch(text):
        days = int(numbered[1]) - 1
    elif text or not clock:
        days = _days_to(text, first_day, now // DAY) if first_day else None
    if days is None or time is None:
        example = f"5 March {first_day.year}" if first_day else "day 3"
        raise Refusal(f"“{typed}” is not a time. Write it like {example}, 14:30, or both.")
    if not 0 <= days < MOST_DAYS:
        first, last = (time_words(moment, first_day) for moment in (0, LAST_SECOND))
        raise Refusal(f"The game's time runs from {first} to {last}.")
    return days * DAY + time


def _time_of_day(hours: str, minutes: str, half: str) -> int | None:
    hour, minute = int(hours), int(minutes or 0)
    if minute > 59 or not (1 <= hour <= 12 if half else hour < 24):
        return None
    return (hour % 12 + 12 * (half == "pm") if half else hour) * HOUR + minute * MINUTE


def _days_to(text: str, first_day: date, today: int) -> int | None:
    """A date with no year is in the present one."""
    for dated in (text, f"{text} {(first_day + timedelta(today)).year}"):
        for pattern in _DATES:
            with suppress(ValueError):
                return (datetime.strptime(dated, pattern).date() - first_day).days
    return None
