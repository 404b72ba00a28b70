"""`Stealth vs 13` means in a command's `skill` what it means in a post."""

import pytest

from tests.cogs.characters.test_typed_figures import refused
from tests.cogs.games import make_party

GAMES = [("paraspace", "Stealth", "5"), ("imperium", "Dex", "5"), ("gurps", "Stealth", "3 3 3")]


def reply(out):
    return [line for line in str(out).splitlines() if not line.startswith(">")]


@pytest.mark.parametrize(("system", "skill", "dice"), GAMES)
@pytest.mark.parametrize("command", ["/check skill:", "/odds dice:", "/call skill:"])
async def test_a_number_after_vs_is_the_target(table, system, skill, dice, command):
    await make_party(table, system, {"ann": "Ash"})
    start = f"dice {dice}\n{command}{skill}"
    apart = await table.play(f"{start} target:13 modifier:-2 character:Ash")
    assert reply(await table.play(f"{start} -2 vs 13 character:Ash")) == reply(apart)


async def test_it_answers_a_call(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play("/call skill:Stealth target:13\nas ann")
    assert "does not answer" in await table.play("/check skill:Stealth vs 12")
    assert "does not answer" not in await table.play("/check skill:Stealth vs 13")


async def test_it_is_not_their_own_level_in_a_contest(table):
    await make_party(table, "gurps", {"ann": "Ash", "bob": "Bram"})
    await refused(table, "/check skill:Stealth vs 13 against:Bram character:Ash")
