"""Prose keeps its emphasis, and can do nothing else to a message."""

import random
import re

import pytest

from rules.core.text import prose

PIECES = [
    *"*_|`~\\#>-[]()<@:.\n\n  ab1",
    *("**", "***", "||", "__", "~~", "```", "-# ", "# ", "> ", ">>> ", "- ", "1. ", "\r\n"),
    *("@everyone", "@here", "<@12>", "<@&12>", "<#12>", "<t:1:R>", "</say:1>", "\x02", "\x03"),
    *("https://a.example", "[a](https://a.example)", "discord.gg/a", "https:", "//a", "\x04"),
    *("\u200b", "\u202e", "\u2028", "[[2d6*2]]", "[[Stealth]]", "`🎲 Stealth`", "= **20**"),
]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**Halt!** *she* _said_, ||lying||", "**Halt!** *she* *said*, ||lying||"),
        ("***all*** of it", "***all*** of it"),
        ("one\r\n\r\n\r\n\r\ntwo\nthree ", "one\n\ntwo\nthree"),
        ("||one\ntwo||", "||one||\n||two||"),
        ("**open ||too", r"\*\*open \|\|too"),
        ("2 * 3 * 4 and snake_case_name", r"2 \* 3 \* 4 and snake\_case\_name"),
        ("# Big\n-# small\n- **list**", "\\# Big\n\\-# small\n\\- **list**"),
        ("**Success** by 3 = **20**", "Success by 3 = 20"),
        ("[[2d6]]", r"\[\[2d6\]\]"),
    ],
)
def test_what_is_kept(typed, shown):
    assert prose.markdown(typed) == shown


def live(line):
    """What Discord would read as markup: all but escaped characters and the rolls' labels."""
    return re.sub(r"\\.|`🎲 (?:2d6×2|Stealth|[^`*|\\]*)`", "x", line)


def test_any_text_does_no_more_than_emphasise():
    chance = random.Random(17)
    for _ in range(1500):
        typed = "".join(chance.choices(PIECES, k=chance.randint(1, 25)))
        labels = list(map(prose.label, prose.rolls_in(typed)))
        shown = prose.markdown(typed, labels)
        assert not re.search("[\x00-\x09\x0b-\x1f\u202e\u2028]", shown), typed
        for line in map(live, shown.split("\n")):
            assert not re.search(r"[`~_<\[\]\\]|://|\.gg/|@everyone|@here|= ?\*\*20", line), typed
            assert not re.match(r"\s|[#>]|-[ #]|\d+\. |\* ", line), typed
            opened = []
            for mark in re.findall(r"\|+|\*+", line):
                assert mark in ("||", "*", "**", "***"), typed
                opened = opened[:-1] if opened[-1:] == [mark] else [*opened, mark]
            assert opened == [], typed
        again = prose.as_typed(shown)
        assert list(map(prose.label, prose.rolls_in(again))) == labels, typed


def test_text_to_edit_reads_as_it_was_typed():
    typed = "**Hush.** (See <this>: #1)\n||I slip past [[Stealth vs 13]]||"
    assert prose.as_typed(prose.markdown(typed, ["Stealth vs 13"])) == typed


def test_a_line_too_long_for_a_message_is_broken_and_loses_nothing():
    lines = prose.markdown("<" * prose.LONGEST_POST).split("\n")
    assert max(map(len, lines)) < 4096 and "".join(lines) == "\\<" * prose.LONGEST_POST


def test_a_cut_line_closes_its_spoiler():
    assert prose.closed(r"`2*3` \* ||a *b…") == r"`2*3` \* ||a *b…*||"
