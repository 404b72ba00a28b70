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
_NUMBER = r"(?:\d|(?:one|two|three|four|five|six|seven|eight|nine|ten|twenty)s?\b)"
# Words that ask for something to be done to the dice, with how to write each.
_INSTRUCTIONS = {
    r"\b(?:(?:dis)?adv(?:antage)?\b|dis$)": (
        "2d20kh1 to keep the higher of two dice, or 2d20kl1 for the lower"
    ),
    r"\b(?:drop|keep|take|discard|remove|ignore)(?:ping|ing)? (?:the )?"
    rf"(?:(?:low|high)(?:est|er)\b|(?:low|high|best|worst)$|(?:best |worst |top )?{_NUMBER})"
    rf"|^(?:lowest|highest|best|worst|top)(?:$| (?:of )?{_NUMBER})": (
        "4d6k3 to keep the highest three, or 4d6d1 to drop the lowest"
    ),
    rf"^re-?roll\w* \w*(?:low|once)|\bre-?roll\w* (?:all |any |on |the )?{_NUMBER}": (
        "2d6ro1 to reroll a 1 once"
    ),
    rf"^explod(?:e|es|ing)(?:$| dice| (?:on )?{_NUMBER})": "3d6! to explode the highest face",
    rf"\b(?:min|max)(?:imum)? (?:of )?{_NUMBER}": "2d6mi2 or 2d6ma5 to limit each die",
    r"\b(?:plus|minus|add|subtract|less|times|(?:multipl|divid)\w+(?: by)?|mod|modifier|bonus|"
    rf"penalty)(?: of)? ?{_NUMBER}|^(?:plus|minus)\b|^(?:and|with|over) {_NUMBER}\d*$"
    r"|^(?:doubled?|tripled?|halved?|half|squared)(?: damage)?$": "2d6+2, 2d6*2 or 2d6/2",
    rf"^(?:twice|thrice|{_NUMBER} times|repeat(?:ed)? {_NUMBER}.*)$": "2#d20 to roll twice",
}
_INSTRUCTION = re.compile("|".join(f"({words})" for words in _INSTRUCTIONS))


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
    if asked := _INSTRUCTION.search(" ".join(rest.strip(_PUNCTUATION + "()*.! ").split())):
        notation = list(_INSTRUCTIONS.values())[(asked.lastindex or 1) - 1]
        raise Refusal(
            f"{quoted(comment)} would not change the roll. Write {notation}. "
            "If it is a comment, start it with a space and !"
        )
    if _WORDS.match(rest):
        rest = "a" + rest.lstrip("<(*")
    wordless = any(map(str.isnumeric, rest)) and not any(map(str.isalpha, rest))
    notation_like = rest[0].isnumeric() or wordless or _NOTATION.search(rest)
    if (spaced or rest[0] in _PUNCTUATION) and not notation_like:
        return comment.lstrip(",:; ")
    raise Refusal(
        f"I can't read {quoted(comment)} as part of the roll. Join dice and numbers with "
        "+ - * or /, as in 2d6+3, or start a comment with a space and !"
    )


def quoted(typed: str) -> str:
    """A short piece of the user's text, on one line, to point at in a refusal."""
    words = " ".join("".join(c if c.isprintable() else " " for c in typed).split())
    return f"“{words}”" if len(words) <= 30 else f"“{words[:29]}…”"
