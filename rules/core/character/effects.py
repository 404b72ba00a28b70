"""Effects: their modifiers, and the game time that ends them."""

import re
from fractions import Fraction

from msgspec.structs import replace

from rules.core.character.model import MOST_EFFECTS, C, Character, Effect
from rules.core.text.names import fold
from rules.core.text.render import Arg, Text, plural, secret_if
from rules.errors import Refusal
from rules.maths import half_up, round_up

ALL_ROLLS = "all rolls"
# The flags of effects whose length is worked out from one of their bearer's figures.
KNOCKED_OUT, TIMED_BY_FIGURE = "knocked out", "timed by figure"
# As flags, or as the name of a GM's own effect.
_SECRETLY_TIMED = frozenset((KNOCKED_OUT, "unconscious", TIMED_BY_FIGURE))
MINUTE, HOUR, DAY = 60, 3600, 86400
WEEK, YEAR = 7 * DAY, 365 * DAY
_MOST_ROUNDS_SHOWN = 20
_UNITS = {"second": 1, "minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK, "year": YEAR}
_DURATION = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,3})?) *([a-z]*?)s?")


def effect_bonus(character: Character, *kinds: str) -> int:
    """The sum of the modifiers of these kinds. A roll names its own kind and ALL_ROLLS."""
    return sum(effect.modifiers.get(kind, 0) for effect in character.effects for kind in kinds)


def has_flag(character: Character, flag: str) -> bool:
    return any(flag in effect.flags for effect in character.effects)


def with_effect(character: C, effect: Effect) -> C:
    kept = tuple(
        old
        for old in character.effects
        if fold(old.name) != fold(effect.name) and not (old.family and old.family == effect.family)
    )
    if len(kept) >= MOST_EFFECTS:
        raise Refusal(f"A character can be under at most {MOST_EFFECTS} effects. End one first.")
    return replace(character, effects=(*kept, effect))


def without_effect(character: C, name: str) -> C:
    return replace(character, effects=tuple(e for e in character.effects if e.name != name))


def after(character: C, seconds: int) -> tuple[C, list[Effect]]:
    """The character once this much game time has passed, and the effects that ended."""
    if all(effect.seconds is None for effect in character.effects):
        return character, []
    kept, ended = [], []
    for effect in character.effects:
        if effect.seconds is None:
            kept.append(effect)
        elif effect.seconds > seconds:
            kept.append(replace(effect, seconds=effect.seconds - seconds))
        else:
            ended.append(effect)
    return replace(character, effects=tuple(kept)), ended


def parse_duration(text: str, round_seconds: int) -> int:
    """Seconds in `3`, `3 rounds`, `10 min` or `1.5h`. A bare number counts Rounds."""
    if match := _DURATION.fullmatch(text.strip().lower()):
        typed = {"hr": "hour", "wk": "week"}.get(match[2], match[2])
        if not typed and text.strip().lower().endswith("s"):
            typed = "second"
        for unit, length in {"round": round_seconds, "turn": round_seconds, **_UNITS}.items():
            if unit.startswith(typed) and 0 < Fraction(match[1]) * length <= 100 * YEAR:
                return round_up(Fraction(match[1]) * length)
    raise Refusal(f"“{text}” is not a length of time. Write it like 3 rounds, 10 minutes or 2h.")


def modifier_words(kind: str, amount: int) -> str:
    """`+2 ST`, but `+3 to defences`, which would otherwise read as three more of them."""
    counted = kind.rpartition(" ")[2] in ("attacks", "strikes", "defences", "dodges", "parries")
    return f"{amount:+} to {kind}" if counted else f"{amount:+} {kind}"


def duration_words(seconds: int, round_seconds: int = 0) -> str:
    """Rounds for a short time in a game that has them, or else as in `3 hours 30 minutes`."""
    if round_seconds and seconds <= _MOST_ROUNDS_SHOWN * round_seconds:
        return plural(round_up(seconds, round_seconds), "Round")
    if seconds > HOUR and seconds % MINUTE:
        return f"about {duration_words(half_up(seconds, MINUTE) * MINUTE)}"
    parts: list[str] = []
    for unit, length in reversed(_UNITS.items()):
        count, spare = divmod(seconds, length)
        # A large unit is passed over where a smaller reads better: `90 minutes`, `25 days`.
        if count and (parts or not spare or (count >= 3 and length <= DAY)):
            parts.append(plural(count, unit))
            seconds = spare
    return " ".join(parts) or "no time"


def counting_words(given: int | None, stored: int | None, round_seconds: int) -> str:
    """What follows a new effect's time, if it is stored a Round longer than it was given."""
    # Over an hour, the time is rounded to the minute and the extra Round does not show.
    if not stored or stored == given or stored > HOUR:
        return ""
    in_rounds = stored <= _MOST_ROUNDS_SHOWN * round_seconds
    return f", counting the rest of this {'one' if in_rounds else 'Round'}"


def describe_new_effect(
    character: Character, given: Effect, stored: Effect, round_seconds: int
) -> Arg:
    """As the board counts it, which is a Round more if they have finished acting in this one."""
    aside = counting_words(given.seconds, stored.seconds, round_seconds)
    return describe_effect(character, stored, round_seconds, aside)


def describe_effect(
    character: Character, effect: Effect, round_seconds: int, aside: str = ""
) -> Arg:
    """Its name, modifiers and time left.

    An NPC's modifiers are for the GM, as is a time that would give away one of its figures.
    """
    numbers = [modifier_words(kind, amount) for kind, amount in effect.modifiers.items()]
    left = [] if effect.seconds is None else [duration_words(effect.seconds, round_seconds) + aside]

    def named(notes: list[str]) -> Arg:
        return Text("{} ({})", effect.name, ", ".join(notes)) if notes else effect.name

    telling = not _SECRETLY_TIMED.isdisjoint((fold(effect.name), *effect.flags))
    return secret_if(character.npc, named(numbers + left), named([] if telling else left))
