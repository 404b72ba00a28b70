"""What `/heal`, a healing power and a rest say that they gave back."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, make_party
from tests.cogs.play.reading import story


async def hurt(table, system="gurps"):
    await make_party(table, system, {"ann": "Ash"})


async def test_injury_is_healed_point_by_point(table):
    await table.play("/setup system:gurps\n/character create name:Ash template:Average")
    # HT 10 gives PR 3, so this is a wound and 2 carried.
    await table.play("/damage target:Ash amount:5")
    assert "heals **1** injury" in await table.play("/heal target:Ash amount:1 type:injury")
    ash = await character(table, "Ash")
    assert (ash.wounds, ash.carried_injury) == (1, 1)
    assert "heals **4** injury" in await table.play("/heal target:Ash amount:9 type:injury")
    assert (await character(table, "Ash")).wounds == 0


async def test_restoring_fp_says_so_and_claims_no_healing(table):
    await hurt(table)
    await table.play("/damage target:Ash amount:3\n/damage target:Ash amount:2 type:fat")
    out = await table.play("/heal target:Ash type:FP")
    assert "recovers **" in out and "FP" in out and "is healed" not in out
    assert "has all their FP" in await table.play("/heal target:Ash type:FP")


@pytest.mark.parametrize(
    ("kind", "words"),
    [("bleeding", "is not bleeding"), ("poison", "is free of poison"), ("mind", "healed in mind")],
)
async def test_the_imperium_says_what_was_healed(table, kind, words):
    await hurt(table, "imperium")
    await table.play("/damage target:Ash amount:30\n/damage target:Ash amount:3 type:mental")
    assert words in await table.play(f"/heal target:Ash type:{kind}")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_coming_back_from_death_is_told_to_everyone(table, system):
    await make_party(table, system, {"ann": "Ash", "bob": "Bram"})
    await table.play("as bob\n/roll d6\nas gm\n/damage target:Ash amount:900")
    assert "**Ash** is brought back to life" in (await table.play("/heal target:Ash")).public
    assert "brought back to life" in await table.play("as bob\n/status")
    assert "brought back to life" in await story(table)


async def test_a_little_healing_for_the_dead_posts_nothing(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play("/damage target:Ash amount:900")
    out = await table.play("/heal target:Ash amount:3")
    assert "Ash is dead" in out and not out.public


async def test_rest_says_what_it_gives_back(table):
    await table.play("/setup system:gurps\nas ann\n/character create name:Mira template:Adept")
    await table.play("as gm\n/character set character:Mira field:QP value:2")
    # One comes back every ten minutes.
    assert "**Mira** recovers **6** QP" in await table.play("/rest hours:1")


async def test_healing_gives_its_wounds(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play("/damage target:Ash amount:2 type:wounds")
    assert "heals 1 wound" in await table.play("/heal target:Ash amount:1")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_healing_someone_unhurt_claims_nothing(table, system):
    await hurt(table, system)
    for amount in ("", "amount:3"):
        assert "**Ash** needs no healing" in await table.play(f"/heal target:Ash {amount}")
    await table.play("/damage target:Ash amount:30")
    assert "needs no healing" not in await table.play("/heal target:Ash")
