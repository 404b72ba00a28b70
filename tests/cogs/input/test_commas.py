"""A comma parts a list or marks thousands, and is read alike wherever it is typed."""

import pytest

from rules.core.text.thousands import without_group_commas
from tests.cogs.games import make_party
from tests.cogs.play.on_a_map import refused
from tests.cogs.play.scenes import FANG_LINES


@pytest.mark.parametrize("applies", ["attacks, damage", "attacks; damage", "attacks,damage,"])
async def test_an_effect_applies_to_each_kind_in_a_list(table, applies):
    await make_party(table, "gurps", {"ann": "Ash"})
    out = await table.play(f"/effect target:Ash name:Rage modifier:2 applies:{applies}")
    assert "attacks" in out.public and "damage" in out.public and "all rolls" not in out


@pytest.mark.parametrize(
    ("typed", "plain"),
    [("1,250 un, 2,000,000", "1250 un, 2000000"), *((t, t) for t in ("2,5", "0,500", "1,2500"))],
)
def test_only_a_comma_that_marks_thousands_is_dropped(typed, plain):
    assert without_group_commas(typed) == plain


async def test_a_decimal_comma_does_not_make_a_distance_ten_times_as_far(table):
    await make_party(table, "imperium", {"ann": "Ash", "bob": "Bram"})
    out = await table.play("as ann\n/attack target:Bram range:2,5")
    assert not out.public and "Give the range in metres" in out


async def test_a_missing_comma_is_named_and_a_sign_can_be_spelled(table):
    await table.play(f"{FANG_LINES}\nas ann")
    assert "comma" in await refused(table, "/check skill:Navigation modifier:no tools -10")
    assert "-20" in await table.play("/check skill:Wis modifier:minus 20")
