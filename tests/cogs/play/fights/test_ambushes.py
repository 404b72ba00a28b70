"""Surprise: who acts during it, what the table is told, and the Round that follows."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, fight, make_party
from tests.cogs.play.on_a_map import refused
from tests.cogs.play.scenes import FANG_AS_ANN, WOLVES, esper


async def test_initiative_follows_a_surprise_and_its_last_pass(table):
    await table.play(WOLVES)
    assert "Then: Wolf 2 › Initiative" in await table.play("/init begin surprised:Players")
    out = (await table.play("/init next\n/init next")).text
    assert out.index("**Wolf 2** passes") < out.index("The surprise is over")


async def test_passing_all_of_a_surprise_costs_nobody_the_round_after_it(table):
    await table.play(f"{WOLVES}\n/init begin surprised:Players\n/init next all:true")
    await table.play("dice 5 6 7\n/init next all:true")
    assert len({slot.who for slot in (await fight(table)).slots}) == 3


async def test_gurps_says_who_is_surprised_and_explains_its_terms(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play("/init start\n/init join character:Ash\n/init add name:Orc")
    assert "**Ash** is surprised" in (await table.play("/init begin surprised:Players")).public
    assert "2 off shots" in await table.play("/lookup cover")
    assert "The roll to hit" in await table.play("/lookup Strike")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_an_ambush_is_not_told_from_an_empty_field(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("/init start\n/init join character:Ash\n/init begin")
    empty = await table.play("as ann\n/attack target:nearest")
    await table.play("as gm\n/init add name:Lurker hidden:yes")
    ambush = await table.play("as ann\n/attack target:nearest")
    assert "No foe is in sight. Search" in empty and str(empty) == str(ambush)


async def test_an_ambusher_whose_initiative_is_set_keeps_the_surprise_action(table):
    await make_party(table, "paraspace", {"ann": "Ash", "bob": "Bo"})
    await table.play("""
        /init start
        /init join character:party
        /init add name:Orc
        /init begin surprised:Orc
        /init set name:Ash initiative:2
        /init set name:Ash initiative:3
    """)
    out = await table.play("/init show")
    assert "**Ash** is up" in out and "Surprise" in out
    assert "The surprise is over" in await table.play("/init next\n/init next")
    assert "` 3` ▰▰▰▰▰▰ **Ash** •• " in await table.play("/init show")


@pytest.mark.parametrize(
    "deed", ["/action name:Take Cover detail:Half Cover", "/attack target:Bandit"]
)
async def test_someone_who_is_surprised_is_told_that_this_is_why_they_cannot_act(table, deed):
    await table.play(f"""
        {FANG_AS_ANN}
        as gm
        /init start
        /init join character:party
        /init add name:Bandit figures:speed 1
        dice 100 1 1
        /init begin surprised:Fang
        as ann
    """)
    assert "Fang is surprised" in await refused(table, deed)


async def test_an_ambush_gives_its_result_first_and_its_cost_a_cause(table):
    await esper(table, "Danger Sense")
    out = (await table.play("dice 5 10 1\n/init begin surprised:Fang")).public
    assert out.index("sees the ambush coming") < out.index("Danger Sense")
    status = await table.play("/damage target:Fang amount:5\nas ann\n/status")
    assert "loses 10 MS from Danger Sense." in status and "takes 5 damage." in status


async def test_the_prompt_says_when_the_party_has_fallen_to_an_ambush(table):
    out = await table.play(
        """as ann
        /character create name:Wren template:Scout
        as gm
        /map new size:6x2
        /map draw what:fog at:E1:F2
        /init join character:party at:A1
        /init add template:Ogre at:B1
        /init add template:Orc at:B2
        /init add template:Goblin figures:weapon Long Bow at:F1
        dice 1 9 7 10
        /init begin
        dice 1 9 4 1 1 1 1 1 1 1
        /orders repeat:True"""
    )
    assert "**Someone unseen** misses" in out and "Only one side is left standing" in out
    assert "End fight" in out.buttons


@pytest.mark.parametrize(
    "start",
    [
        "/init start\n/init join character:Ash\n/init add name:Wolf\n/init begin surprised:party",
        "/encounter add name:Den called:Wolf\n/encounter start Den party:Ash surprised:party",
    ],
)
async def test_the_party_that_is_surprised_leaves_out_whoever_is_not_fighting(table, start):
    await make_party(table, "gurps", {"ann": "Ash", "bob": "Bram"})
    out = await table.play(start)
    assert "not in this fight" not in out and (await fight(table)).round == 1
    assert [c.surprised for c in (await fight(table)).combatants.values()] == [True, False]
    assert "Bram is not in this fight" in await table.play("/init remove name:party, Bram")
    assert "not in this fight" not in await table.play("/orders character:party")
    assert "**Ash** leaves the fight" in await table.play("/init remove name:party")


@pytest.mark.parametrize(
    ("fell", "told"),
    [
        ("/damage target:Lurker amount:900+d6", "Dead"),
        ("/character set character:Lurker field:wounds value:900", "900"),
    ],
)
async def test_players_read_their_initiative_when_the_last_hidden_ambusher_falls(table, fell, told):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play("/init start\n/init join character:Ash\n/init add name:Lurker hidden:yes")
    await table.play("/init begin surprised:Ash")
    out = await table.play(f"dice {'1 ' * ('d6' in fell)}7\n{fell}")
    assert "**Ash** `D10 (7)" in out.public
    assert "Lurker" not in out.public and "Rolled" not in out.public and told in out
    assert "900" not in out.public


async def test_players_read_that_a_hidden_holder_lets_go_when_damage_fells_it(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play("/init start\n/init join character:Ash\n/init add name:Lurker hidden:yes")
    await table.play("/init begin surprised:Ash\ndice 2 2 2\n/action name:Grapple target:Ash")
    out = await table.play("/damage target:Lurker amount:90")
    assert "**Ash** is no longer held" in out.public and "Lurker" not in out.public


async def test_a_hidden_summoners_spirits_are_hidden_too(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play(
        """/character create name:Shaman template:Sorcerer npc:True
        /character set character:Shaman field:Animal Totem (Wolf) value:6
        /cast power:Howl character:Shaman
        /init start
        /init join character:Ash, Shaman
        /init set name:Shaman hidden:yes
        /init begin surprised:Ash"""
    )
    out = await table.play("/cast power:Howl character:Shaman")
    assert "Wolf Spirit" in out and "Wolf Spirit" not in out.public
