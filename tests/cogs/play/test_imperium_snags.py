"""What an Imperium player means by a short name or a bare number, and what the builder moves."""

import pytest

from tests.cogs.play.on_a_map import refused, set_up

FANG = "/setup system:imperium\nas ann\n/character create name:Fang template:Wolf Scout"


async def test_a_career_moves_only_the_rolls_that_it_must(table):
    out = await table.play("""
        /setup system:imperium
        as ann
        dice 25 31 15 71 83 18 98
        /character create name:Mira
        choose Fox
        choose Dex, Prs
    """)
    before = set(out.text.splitlines())
    after = (await table.play("choose Field Doctor")).text.splitlines()
    scores = [line for line in after if line[3:6] == " **"]
    assert len(scores) == 7 and ": met" in "".join(after)
    assert [line[:3] for line in scores if line not in before] == ["Int", "Wis"]


async def test_part_of_a_name_means_the_ability_that_they_have(table):
    await table.play(FANG)
    assert "Track by Scent" in (await table.play("/check skill:track")).public


async def test_the_stunned_effect_can_be_looked_up(table):
    await table.play(FANG)
    assert "They are not down" in await table.play("/lookup name:Stunned")


async def test_a_bare_number_to_give_says_how_to_write_money(table):
    await table.play(f"{FANG}\nas bob\n/character create name:Mira template:Wolf Scout\nas ann")
    assert "For money, write 500c" in await refused(table, "/gear give item:500 to:Mira")


@pytest.mark.parametrize("gun", ["Pump Shotgun", "Automatic Shotgun"])
async def test_shells_are_for_the_shotgun_that_they_carry(table, gun):
    await table.play(f"{FANG}\nas gm\n/gear add item:{gun} character:Fang")
    out = await table.play("/gear add item:500c character:Fang\nas ann\n/gear buy item:12 shells")
    assert "12" in out.public and "Shotgun" in out.public and "ammunition" in out.public


async def test_too_large_a_blast_gives_the_limit_and_a_boost_is_named_once(table):
    await table.play(f"""
        {FANG}
        as gm
        /character set character:Fang field:talents value:Psi-Blast, Body Control
        /character set character:Fang field:Res value:9
        /init add name:Thug
        /init end
        as bob
        /character create name:Mira template:Wolf Scout
        as ann
    """)
    assert "which is 9." in await refused(table, "/cast power:Psi-Blast target:Mira amount:500")
    await table.play("/cast power:Body Control (Str) amount:1")
    status = await table.play("/status")
    assert "MS from Body Control." in status


async def test_odds_at_a_square_are_for_whoever_is_seen_there(table):
    await set_up(table, "/init add name:Sniper at:K1 hidden:True", system="imperium")
    assert "attacks **Goblin**" in await table.play("/odds dice:attack target:J1")
    for square in ("K1", "K2"):
        out = await refused(table, f"/odds dice:attack target:{square}")
        assert f"Nobody is in sight at {square}." in out
