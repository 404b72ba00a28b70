"""Telling a comment from notation that was mistyped."""

import re

from rules.errors import Refusal

_DECIMAL = re.compile(r"[.,][0-9]")
_PUNCTUATION = ",:;\"'“”‘’"
# These open with a character of the notation, yet are plainly words: a mention or emoji,
# an aside in brackets, emphasis, "2nd".
_WORDS = re.compile(r"<(?:[@#]|a?:)|\([^\W\d]|\*+[^\W\d].*\*|\d+(?:st|nd|rd|th)\b")
_NOTATION = re.compile(
    r"""
      ^[-+*/<>=≤≥()\[\]^%]
    | ^(?:[kd][hl]|x$)\b
    | ^(?:mi|ma|min|max|ra|cs|cf|p[hl]|!)[<>=]*\d
    | \b\d*d(?:\d|%|f\b) | \b\d+d(?:\b|x\d)
    | \b(?:[kd][hl]|k|r[ro]|i[er]|x)[<>=]*\d+\b
    | \+\ *\d | \ [-*/]\d | \ [-*/]\ *\d+$ | [<>=≤≥]\ *\d
    """,
    re.VERBOSE,
)


def read_comment(typed: str, text: str, start: int) -> str:
    """The comment from `start` on. `text` is `typed` tidied, character for character."""
    rest, comment = text[start:].strip(), typed[start:].strip()
    if not rest:
        return ""
    spaced = text[start] == " "
    if rest == "!":
        raise Refusal("To explode dice, put the ! straight after them, as in 3d6!")
    if rest[0] == "#" or (rest[0] == "!" and spaced):
        return typed[text.index(rest[0], start) + 1 :].strip()
    if _DECIMAL.match(text, start):
        raise Refusal("Rolls use whole numbers, with no commas. For one and a half, write *3/2.")
    if rest in ("adv", "dis", "advantage", "disadvantage"):
        raise Refusal("Write 2d20kh1 to keep the higher of two dice, or 2d20kl1 for the lower.")
    if _WORDS.match(rest):
        rest = "a" + rest.lstrip("<(*")
    if (spaced or rest[0] in _PUNCTUATION) and not (rest[0].isnumeric() or _NOTATION.search(rest)):
        return comment.lstrip(",:; ")
    raise Refusal(
        f"I can't read {quoted(comment)} as part of the roll. Join dice and numbers with "
        "+ - * or /, as in 2d6+3, or start a comment with a space and !"
    )


def quoted(typed: str) -> str:
    """A short piece of the user's text, on one line, to point at in a refusal."""
    words = " ".join("".join(c if c.isprintable() else " " for c in typed).split())
    return f"“{words}”" if len(words) <= 30 else f"“{words[:29]}…”"
