import re

from hypothesis import given
from hypothesis import strategies as st

from rules.core.character.model import Character
from rules.core.text.names import one_line
from rules.core.text.render import Code, Secret, Text, escape, joined, plain, render, rolled

PIECES = [*"*_~|`[]<>#-\\(){} \n1.", "@everyone", "http://a.b", "\u202e", "a"]
nuisances = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@given(nuisances)
def test_escaped_text_reads_as_typed_with_no_markup_left(text):
    escaped = escape(text).strip()
    assert plain(escaped).replace("\u200b", "") == one_line(text)
    assert not re.search(
        r"[*_~|`\[<]|://|@everyone|^[#>]|^-[ #]|^\d+\. ", re.sub(r"\\.", "x", escaped)
    )


@given(nuisances)
def test_code_cannot_be_closed_from_inside(text):
    assert render(Code(text)).count("`") in (0, 2)


def test_players_and_the_gm_read_different_things():
    lurker = Character(name="Lurker", hidden=True)
    line = Text("{} {}", lurker, rolled("d10 [3] +4", 7, secret=True))
    assert render(line) == "**Someone unseen** = **7**"
    assert render(line, gm=True) == "**Lurker** `d10 [3] +4` = **7**"


def test_a_secret_leaves_no_gap_in_a_list():
    parts = joined(["a", Secret("b"), "", "c", Secret("d")])
    assert (render(parts), render(parts, gm=True)) == ("a · c", "a · b · c · d")
