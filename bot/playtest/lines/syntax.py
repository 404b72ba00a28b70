"""Reading the parts of a line: comments, `name:value` pairs, labels and lengths of time."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")

SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
LONGEST_WAIT = 3650 * SECONDS["d"]
TRUTHS = {"true": True, "yes": True, "false": False, "no": False}

_QUOTED = re.compile(r"""\s*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|“([^”]*)”)(?=\s|$)""")
_SPAN = r"(\d+(?:\.\d+)?)\s*(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|w|weeks?)\s*"


class BadLine(Exception):
    """A line that the table could not carry out. The message says what to type instead."""


def split_line(line: str) -> tuple[str, str]:
    """A line's verb (`/` for a slash command, empty for a comment) and the rest of it."""
    line = line.lstrip("\ufeff").strip()
    if not line or line.startswith("#"):
        return "", ""
    verb = "/" if line.startswith("/") else line.split()[0]
    rest, verb = line[len(verb) :], verb.lower()
    # Free text may hold a #, as `6 # 4d6` does, so there a comment needs two spaces before it.
    gap = r"(?:\s\s|\t)" if verb in ("/", "suggest", "fill") else r"\s"
    rest = re.sub(rf'("[^"]*")|{gap}#(?:\s.*)?$', lambda found: found[1] or "", rest)
    return verb, rest.strip()


def split_pairs(text: str, names: Collection[str]) -> dict[str, str]:
    """Read `name:value` pairs. Text before the first name is the value of the first of `names`.

    As in Discord, a value runs up to the next name that has not been used yet.
    """
    unused = {name.lower(): name for name in names}
    pairs: dict[str, str] = {}
    text = text.strip()
    if text and not _name_pattern(unused).match(text):
        if not names:
            raise BadLine("It takes no options.")
        if unknown := re.match(r"([a-z_-]{2,}):(?![\s/\\])", text):
            raise BadLine(f"There is no option {unknown[1]}. Use {listed(names)}.")
        text = f"{next(iter(names))}:{text}"
    while found := _name_pattern(unused).match(text):
        name = unused.pop(found[1].lower())
        text = text[found.end() :]
        following = _name_pattern(unused)
        quoted = _QUOTED.match(text)
        after = text[quoted.end() :].lstrip() if quoted else ""
        if quoted and (not after or following.match(after)):
            pairs[name], text = _inside(quoted), after
        else:
            ahead = following.search(f":{text}")  # The colon keeps `field:name:x` one value.
            end = ahead.start() - 1 if ahead else len(text)
            pairs[name], text = text[:end].strip(), text[end:]
    return pairs


def _name_pattern(names: Iterable[str]) -> re.Pattern[str]:
    either = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True))
    return re.compile(rf'(?<!\S)"?({either or "(?!)"})"?:', re.IGNORECASE | re.ASCII)


def _inside(quoted: re.Match[str]) -> str:
    return (quoted[1] or "").replace('\\"', '"') or quoted[2] or quoted[3] or ""


def unquote(text: str) -> str:
    quoted = _QUOTED.fullmatch(text)
    return _inside(quoted) if quoted else text.strip()


def labelled(typed: str, labels: Mapping[str, T], *, prefix: bool) -> list[T]:
    """The things with this label, in any letter case; with `prefix`, that start with it."""
    typed = unquote(typed).casefold()
    if not typed:
        return []
    if prefix:
        return [
            thing
            for label, thing in labels.items()
            # A label may open with an emoji, which is hard to type.
            if label.casefold().startswith(typed)
            or re.sub(r"^\W+", "", label).casefold().startswith(typed)
        ]
    return [thing for label, thing in labels.items() if label.casefold() == typed]


def one_of(typed: str, labels: Mapping[str, T], what: str) -> T:
    found = labelled(typed, labels, prefix=False) or labelled(typed, labels, prefix=True)
    if not found or any(thing != found[0] for thing in found):
        raise BadLine(f"For {what}, use {listed(labels)}.")
    return found[0]


def several_of(typed: str, labels: Mapping[str, T], *, prefix: bool) -> list[T] | None:
    """Read labels with commas between them. The longest reading wins: a label may hold one."""
    parts = typed.split(",") if typed.strip() else []
    chosen = []
    while parts:
        for count in range(len(parts), 0, -1):
            label = ",".join(parts[:count]).strip()
            found = labelled(label, labels, prefix=False)
            found = found or (labelled(label, labels, prefix=True) if prefix else [])
            if len(found) == 1:
                break
        else:
            return None
        chosen += found
        parts = parts[count:]
    return chosen


def seconds_in(text: str) -> float:
    text = text.lower()
    if not re.fullmatch(f"(?:{_SPAN})+", text):
        raise BadLine("Say how long to wait, such as `wait 90s`, `wait 1h 30m` or `wait 40d`.")
    seconds = sum(float(count) * SECONDS[unit[0]] for count, unit in re.findall(_SPAN, text))
    if seconds > LONGEST_WAIT:
        raise BadLine("The longest wait is 3650d.")
    return seconds


def listed(names: Iterable[str]) -> str:
    *others, last = list(names) or ["nothing"]
    return f"{', '.join(others)} or {last}" if others else last


def ends_play(line: str) -> bool:
    return split_line(line)[0] in ("quit", "exit")
