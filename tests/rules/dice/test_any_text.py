from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import STANDARD, Dialect, roll
from rules.dice.source import SeededSource
from rules.errors import Refusal

PIECES = [
    *"0123456789dDfFkhlroeitx%!#+-*/()[]<>=≥½ \n`²İ",
    *("d6", "4d6", "2d10", "100d100", "4dF", "k3", "ro<3", "rr1", "e5", "t7", "f1", "[fire]"),
]
notation = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)
texts = (
    st.text() | notation | st.builds("{}{}".format, st.sampled_from(["4d6", "3 2d10"]), notation)
)
dialects = st.sampled_from([STANDARD, Dialect(default_sides=6), Dialect(fractions=True)])


def outcome(text, dialect):
    try:
        return roll(text, SeededSource(1), dialect).throws
    except Refusal as refusal:
        assert 20 < len(str(refusal)) < 300
        return ()


@settings(max_examples=400, derandomize=True, deadline=None)
@given(texts, dialects)
def test_any_text_gives_a_tidy_result_or_a_refusal(text, dialect):
    throws = outcome(text, dialect)
    workings = "".join(throw.working for throw in throws)
    assert len(workings) <= 1300
    assert workings.isprintable()
    assert not set(workings) & set("`*_~|@\\")
    assert all(type(throw.total) is int for throw in throws)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(notation, dialects)
def test_case_and_outer_spaces_change_no_total(tail, dialect):
    text = "4d6" + tail
    totals = [throw.total for throw in outcome(text, dialect)]
    assert [throw.total for throw in outcome(f" {text.upper()}\r\n", dialect)] == totals
