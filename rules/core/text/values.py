"""Reading one value as a person types it, in a command or in a file."""

from rules.core.requests import whole_number
from rules.core.text.names import fold
from rules.errors import Refusal

YES, NO = "yes", "no"
_ANSWERS = {
    **dict.fromkeys((YES, "y", "true", "on"), True),
    **dict.fromkeys((NO, "n", "false", "off"), False),
}


def number_within(typed: str, least: int, most: int) -> int | None:
    number = whole_number(typed)
    return number if number is not None and least <= number <= most else None


def number_words(least: int, most: int) -> str:
    return f"a whole number from {least:,} to {most:,}"


def refuse_plus(typed: str) -> None:
    """Whoever types `+1` for a level or a count means one more, and would get 1."""
    if typed.strip().startswith("+") and whole_number(typed) is not None:
        raise Refusal("Give the new figure itself, with no +. It replaces the old one.")


def bounded_number(what: str, typed: str, least: int, most: int) -> int:
    """`what` begins the refusal. Only a figure that can be negative takes a sign."""
    if least >= 0:
        refuse_plus(typed)
    if (number := number_within(typed, least, most)) is None:
        raise Refusal(f"{what} is {number_words(least, most)}.")
    return number


def yes_or_no(typed: str) -> bool | None:
    """None if the text is neither."""
    return _ANSWERS.get(fold(typed))


def require_yes_or_no(typed: str) -> bool:
    if (answer := yes_or_no(typed)) is None:
        raise Refusal("Say yes or no.")
    return answer


def means_none(typed: str) -> bool:
    """Whether the text asks for a value to be taken away."""
    return fold(typed) in ("", "none", NO, "remove", "default")
