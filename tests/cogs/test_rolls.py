"""/roll, /macro and /help."""

import re

from tests.cogs.games import EVERY_SYSTEM
from tests.test_named_commands import commands


async def test_a_roll_is_answered_anywhere_and_keeps_its_comment(table):
    for place in ("table", "thread", "dm"):
        out = await table.play(f"as ann\nin {place}\ndice 4\n/roll D6+1 for Bram’s “hat @here")
        assert "= **5**" in out and "for Bram’s “hat" in out and not out.pinged
        assert [post.place for post in out.posts] == [place]


async def test_large_rolls_keep_every_total(table):
    table.dice.faces.extend([3] * 500)
    assert "= **1500**" in await table.play("/roll 500d100")
    for dice in ("20#50d100>=2500", "20#" + "+".join(["1d6[fire and ice]"] * 14)):
        assert len(re.findall(r"= \*\*\d+\*\*", (await table.play(f"/roll {dice}")).text)) == 20
    for dice, limit in (("1001d6", "1,000"), ("21#d6", "20"), ("1+" * 151 + "1", "300")):
        out = await table.play(f"/roll {dice}")
        assert out.private and limit in out


async def test_a_games_shorthand_works_in_that_game(table):
    await table.play("/setup system:gurps")
    assert "= **8**" in await table.play("dice 3 4\n/roll 2d+1")
    assert "= **12**" in await table.play("dice 1 2 3\n/roll 3dx2")


async def test_a_macro_after_a_semicolon_is_not_taken_for_a_comment(table):
    await table.play("/macro save name:damage dice:2d6")
    for typed in ("d20+5; damage", "damage; d20"):
        out = await table.play(f"/roll {typed}")
        assert "Roll damage by itself" in out and not out.public
    assert "= **9**" in await table.play("dice 9\n/roll d20 ! to hit; damage")


async def test_macros_are_ones_own(table, monkeypatch):
    await table.play("as ann\n/macro save name:Fireball dice:2d6 ! burn\nrestart")
    out = await table.play("dice 1 2\n/roll fire")
    assert "Fireball: burn" in out and "= **3**" in out
    assert (await table.play("suggest /roll dice:fi")).values == ["fi", "Fireball"]
    assert (await table.play("as bob\n/roll Fireball")).private
    assert "reads as dice" in await table.play("as ann\n/macro save name:d20 dice:d6")
    await table.play("/macro save name:FIREBALL dice:3d6")
    assert "which was `3d6`" in await table.play("/macro delete name:fireball")
    assert "None here yet" in await table.play("/macro list")

    monkeypatch.setattr("rules.service.rolls.MOST_MACROS", 2)
    for number in range(2):
        await table.play(f"/macro save name:roll {number} dice:d6")
    assert "at most 2" in await table.play("/macro save name:more dice:d6")


async def test_help_shows_the_gms_commands_only_to_a_gm(table):
    assert "Running a game" in (await table.play("/help")).choices
    topics = (await table.play("as ann\n/help")).choices
    assert "Fights" in topics and "Running a game" not in topics
    for_gms = [f"`/{name}" for name, each in commands().items() if each.description[:3] == "GM:"]
    assert "`/gear add" in for_gms
    for topic in topics:
        text = (await table.play(f"choose {topic}")).text
        assert [name for name in for_gms if name in text] == []


async def test_the_examples_in_help_work(table):
    for number, system in enumerate(EVERY_SYSTEM):
        start = await table.play(f"/setup system:{system}\n/help")
        running = await table.play("choose Running a game")
        create, check = re.findall(r"^\d\. `(.+)`", start.text, re.M)
        assert "created" in await table.play(create.replace("Kest", f"Kest {number}"))
        assert "= **" in await table.play(check)
        (add,) = re.findall(r"`(/init add name.+)`", running.text)
        assert "**Thug** joins" in await table.play(f"/init start\n{add}")
        await table.play("/init end")
    dice = (await table.play("/help\nchoose Dice")).text
    for example in re.findall(r"`([^/`\n]+)`(?= |$)", dice.partition("/roll")[0], re.M):
        assert example in ("kl", "dh") or not (await table.play(f"/roll {example}")).private
