"""/lookup finds the Imperium's rules by the words that people use."""

import pytest

from tests.cogs.play.scenes import FANG_AS_ANN, FANG_LINES


async def test_the_stunned_effect_can_be_looked_up(table):
    await table.play(FANG_AS_ANN)
    assert "They are not down" in await table.play("/lookup name:Stunned")


@pytest.mark.parametrize(
    ("name", "words"), [("talents", "Break Will"), ("Declared Fire", "first target")]
)
async def test_the_words_of_the_guide_can_be_looked_up(table, name, words):
    assert words in await table.play(f"{FANG_AS_ANN}\n/lookup name:{name}")


async def test_the_words_that_people_use_find_things(table):
    await table.play(f"{FANG_LINES}\n/gear add item:500c character:Fang\nas ann")
    assert "Did you mean" not in await table.play("/lookup subdue")
    assert "stop their AV" in await table.play("/lookup armour")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("point blank", "x1.2 damage, and ignores a fifth"),
        ("area fire", "Cover takes nothing off the strike"),
        ("fall", "Body/3 metres is safe"),
        ("Treat", "one success a day"),
        ("Take Cover", "such as Half Cover"),
    ],
)
async def test_lookup_tells_the_whole_of_an_imperium_rule(table, name, words):
    assert words in await table.play(f"/setup system:imperium\n/lookup name:{name}")


async def test_being_knocked_down_can_be_looked_up(table):
    await table.play(FANG_AS_ANN)
    assert "dodge at -50" in await table.play("/lookup name:knocked down")


async def test_choking_and_a_dual_shot_are_explained(table):
    assert "until the victim" in await table.play("/setup system:imperium\n/lookup choking")
    assert "Missile attacker: -20" in await table.play("/lookup Dual Attack (Untrained)")
