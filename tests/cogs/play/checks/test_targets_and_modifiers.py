"""A check's skill, target, modifier and rival, however they are typed."""

import pytest

from tests.cogs.characters.test_typed_figures import refused
from tests.cogs.games import line_up, make_party
from tests.cogs.play.scenes import PAIR

GAMES = [("paraspace", "Stealth", "5"), ("imperium", "Dex", "5"), ("gurps", "Stealth", "3 3 3")]


def reply(out):
    return [line for line in str(out).splitlines() if not line.startswith(">")]


async def test_a_rival_defaults_in_a_skill_that_is_on_neither_sheet(table):
    await line_up(table, "Ash", "Thug")
    await table.play("/character set character:Thug field:DX value:12")
    out = await table.play("as ann\ndice 4 4 4 2 2 2\n/check skill:Haggling target:12 against:Thug")
    assert "Loses" in out


async def test_a_rival_can_have_a_modifier(table):
    await line_up(table, "Ash", "Thug")
    await table.play("/character set character:Thug field:Will value:12")
    out = await table.play("as ann\ndice 3 3 3 3 3 3\n/check skill:Will vs Will-2 against:Thug")
    assert "Tie" in out


@pytest.mark.parametrize(("system", "skill", "dice"), GAMES)
@pytest.mark.parametrize("command", ["/check skill:", "/odds dice:", "/call skill:"])
async def test_a_number_after_vs_is_the_target(table, system, skill, dice, command):
    await make_party(table, system, {"ann": "Ash"})
    start = f"dice {dice}\n{command}{skill}"
    apart = await table.play(f"{start} target:13 modifier:-2 character:Ash")
    assert reply(await table.play(f"{start} -2 vs 13 character:Ash")) == reply(apart)


async def test_it_is_not_their_own_level_in_a_contest(table):
    await make_party(table, "gurps", {"ann": "Ash", "bob": "Bram"})
    await refused(table, "/check skill:Stealth vs 13 against:Bram character:Ash")


async def test_a_rolls_label_stays_with_it(table):
    await make_party(table, "paraspace", PAIR)
    await table.play("as ann\ndice 3 4\n/say [[2d6 ! damage to the door]]")
    assert "**7** for “damage to the door”" in await table.play("/log search:door")
