"""Discord's markdown as styled text for a terminal."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

Fragment = tuple[str, str]

STYLES = {"***": "bold italic", "**": "bold", "__": "underline", "~~": "strike", "||": "reverse"}
CODE, FAINT = "ansicyan", "ansibrightblack"

_MARKUP = re.compile(
    r"""
      \\(?P<escaped>[^\w\s]|_)
    | ```(?:\w*\n)?(?P<block>(?s:.+?))\n?```
    | (?P<ticks>``?)(?P<code>.+?)(?P=ticks)
    | ^(?P<head>\#{1,3}|-\#)\ (?P<line>.+)
    | (?P<mark>\*{1,3}|__|(?<!\w)_|~~|\|\|)(?=\S)(?P<inner>(?:\\.|[^\\\n])+?)(?P=mark)
    | <t:(?P<time>\d{1,11})(?::\w)?>
    """,
    re.VERBOSE | re.MULTILINE,
)


def styled(text: str, style: str = "") -> Iterator[Fragment]:
    done = 0
    for found in _MARKUP.finditer(text):
        yield style, text[done : found.start()]
        done = found.end()
        if found["escaped"]:
            yield style, found["escaped"]
        elif code := found["block"] or found["code"]:
            yield f"{style} {CODE}", code
        elif found["head"]:
            yield from styled(found["line"], FAINT if found["head"] == "-#" else "bold")
        elif found["mark"]:
            yield from styled(found["inner"], f"{style} {STYLES.get(found['mark'], 'italic')}")
        else:
            yield style, f"{datetime.fromtimestamp(int(found['time']), UTC):%a %d %b %H:%M} UTC"
    yield style, text[done:]
