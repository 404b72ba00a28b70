"""Table options, which a GM sets in the `/setup` panel."""

from dataclasses import dataclass

OFF, ON = "off", "on"


@dataclass(frozen=True, slots=True)
class Option:
    """The first choice is the default. A system's keys start with its own: `paraspace.setting`."""

    key: str
    label: str
    about: str
    choices: tuple[str, ...] = (OFF, ON)


TRUST = Option("trust", "Trust players", "Players import and edit their own sheets unasked")
SIDES = Option("sides", "A side at a time", "Each side takes all its Actions, in any order")
GO_AHEAD = Option("ahead", "NPCs go ahead", "Standing orders run without waiting for the GM")
NUDGE = Option(
    "nudge",
    "Nudge",
    "Remind whoever a fight or a call has awaited this long",
    (OFF, "10 minutes", "1 hour", "4 hours", "8 hours", "12 hours", "24 hours", "2 days"),
)
DEADLINE = Option(
    "deadline",
    "Deadline",
    "After this long they follow their orders or pass",
    (OFF, "1 hour", "4 hours", "8 hours", "12 hours", "24 hours", "2 days", "3 days", "1 week"),
)
SHARED_OPTIONS = (TRUST, SIDES, GO_AHEAD, NUDGE, DEADLINE)
