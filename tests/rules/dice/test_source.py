import os
import subprocess
import sys
from collections import Counter

import pytest

from rules.dice import source


def test_every_face_comes_up_about_equally():
    dice = source.SystemSource()
    counts = Counter(dice.face(6) for _ in range(60_000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(9_000 < count < 11_000 for count in counts.values())  # Eleven deviations wide.


def test_words_that_would_favour_low_faces_are_thrown_away(monkeypatch):
    # 2**64 leaves 4 over when divided by 6, so the top four words must go.
    monkeypatch.setattr(source, "_words", [2**64 - spare for spare in (5, 4, 3, 2, 1)])
    assert source.SystemSource().face(6) == 6


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Needs fork")
def test_a_forked_process_does_not_repeat_its_parents_dice():
    code = (
        "import os; from rules.dice.source import SystemSource as S; S().face(6); os.fork(); "
        "os.write(1, b'%d ' % S().face(10**15))"
    )
    assert len(set(subprocess.check_output([sys.executable, "-c", code]).split())) == 2
