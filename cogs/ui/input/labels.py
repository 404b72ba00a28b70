"""A suggestion's label and its value, and which suggestion comes first.

Discord sends the label in place of the value after a paste, a change of channel or an edit to
another option. It also highlights the first suggestion, which Enter takes.
"""

import re
from collections.abc import Callable, Iterator

from cogs.ui.messages import clip
from rules.core.text.names import as_shown
from rules.service.suggestions import MOST, LabelledValue

LONGEST = 100
NOTE = " · "
# Every label that differs from its value has one of these, so other text needs no look-up.
_MARK = re.compile(r" · |: | \(|…")
# A number, a measure or dice, at the end of any list; but not a count and part of a name.
_FIGURE = re.compile(r"(?:^|,)\s*(?:[-+−]?\.?|d)\d(?![^,]*\s[^\W\d]{3})[^,]*$", re.IGNORECASE)
MOST_MARKS = 25
Offers = Callable[[str], list[LabelledValue]]


def shown(offers: list[LabelledValue]) -> list[LabelledValue]:
    """The offers that Discord can take, each with a label that `value_of` will know again."""
    labels: dict[str, str] = {}
    for offer in offers:
        label, value = map(as_shown, offer)
        if 0 < len(value) <= LONGEST and value not in labels:
            if label != value and not _MARK.search(label):
                note = label.removeprefix(value).strip()
                label = value if note.casefold() == value.casefold() else value + NOTE + note
            labels[value] = clip(label, LONGEST)
    return [(label, value) for value, label in labels.items()]


def typed_first(typed: str, offers: list[LabelledValue], *, valid: bool) -> list[LabelledValue]:
    """Lead with what was typed if it is one of the offers, or is `valid` as it stands."""
    key = typed.casefold()
    same = [offer for offer in offers if offer[1].casefold() == key]
    if not same and valid and typed:
        if len(typed) > LONGEST:
            # It cannot be offered, and anything else would replace it.
            return []
        same = [(clip(typed, LONGEST), typed)]
    return [*same, *(offer for offer in offers if offer not in same)][:MOST]


def is_figure(typed: str) -> bool:
    return bool(_FIGURE.search(typed))


def may_be_label(typed: str) -> bool:
    return bool(_MARK.search(typed))


def value_of(typed: str, offers: Offers) -> str:
    """The text with each label in it replaced by its value. `offers` suggests for any text."""
    done = 0
    for _ in range(MOST_MARKS):
        if not (mark := _MARK.search(typed, done)):
            break
        if found := _leading_offer(typed, mark, offers):
            value, length = found
            typed, done = value + typed[length:], len(value)
        else:
            done = mark.end()
    return typed


def _leading_offer(typed: str, mark: re.Match[str], offers: Offers) -> tuple[str, int] | None:
    """The value of the offer that the text starts with, past `mark`, and how much it covers."""
    outdated = None
    for search in dict.fromkeys(_searches(typed, mark)):
        found = offers(search)
        exact = [
            (len(text), text == value, value)
            for label, value in found
            for text in (label, value)
            if len(text) > mark.start() and f"{typed},".startswith(f"{text},")
        ]
        if exact:
            length, _, value = max(exact)
            return value, length
        # A note, such as how hurt someone is, may have changed since the label was shown.
        start = typed[: mark.start()]
        if mark[0] == NOTE and any(v == start and n.startswith(start + NOTE) for n, v in found):
            outdated = start, f"{typed},".index(",", mark.end())
    return outdated


def _searches(typed: str, mark: re.Match[str]) -> Iterator[str]:
    """What might have been typed to bring up a label with that mark in it."""
    before = typed[: mark.start()]
    earlier_items = before[: before.rfind(",") + 1]
    after = typed[mark.end() :].partition(",")[0]
    yield before
    # A label can have commas that its value leaves out, so as not to read as a list.
    yield "".join(before.rsplit(",", 1))
    yield "".join(before.rsplit(",", 2))
    yield before + mark[0] + after
    yield earlier_items + after.rstrip(")")
    yield earlier_items
