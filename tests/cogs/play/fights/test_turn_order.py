"""Who is up: removal, holding, joining late, stale buttons and races."""

import pytest

from tests.cogs.games import character, documents, fight, line_up, order_of_play, set_option
from tests.cogs.play.scenes import WREN_AND_BRUTE

FOUR = ("Ash", "Bram", "Cole", "Dara")


async def test_removing_someone_disturbs_nobody_else(table):
    await line_up(table, *FOUR)
    await table.play("/init next\n/init next")
    for name, left in (("Ash", ["Cole", "Dara"]), ("Dara", ["Cole"])):
        out = await table.play(f"/init remove name:{name}")
        assert await order_of_play(table) == left
        assert (await fight(table)).round == 1 and not out.pinged
        await table.play("/undo")

    out = await table.play("/init remove name:Cole")
    assert out.public.count("**Dara** is up") == 1 and out.pinged == ["dan"]

    out = await table.play("/init remove name:Dara")
    assert out.public.count("**Round 2**") == 1
    assert await order_of_play(table) == ["Ash", "Bram"]

    await table.play("/init remove name:Ash, Bram")
    out = await table.play("/init next")
    assert out.private and "Nobody is left" in out and "/init add" in out and "/init end" in out
    assert "**Orc** is up" in await table.play("/init add name:Orc")


async def test_someone_down_is_skipped_until_healed(table):
    await line_up(table, "Ash", "Goblin", "Bram")
    assert "~~Goblin~~" in await table.play("/damage target:Goblin amount:500")
    assert "**Bram** is up" in await table.play("/init next")
    await table.play("/heal target:Goblin\n/init next")
    assert await order_of_play(table) == ["Ash", "Goblin", "Bram"]


async def test_a_held_turn_is_taken_at_any_moment_or_comes_up_last(table):
    await line_up(table, "Ash", "Bram", "Goblin")
    out = await table.play("as ann\npress Hold")
    assert "holding" in out and await order_of_play(table) == ["Bram", "Goblin", "Ash"]
    assert "already held" in await table.play("/init hold")

    out = await table.play("dice 6 6 4\n/attack target:Goblin")
    assert not out.private and await order_of_play(table) == ["Bram", "Goblin"]
    assert "not Ash's turn" in await table.play("/attack target:Goblin")

    await table.play("as gm\n/undo\nas ann\n/init next")
    assert await order_of_play(table) == ["Bram", "Goblin"]

    out = await table.play("as gm\n/undo\n/init next\n/init next")
    assert "last chance" in out and out.pinged == ["ann"]


async def test_a_latecomer_acts_this_round_only_if_their_moment_is_to_come(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("/init set name:Goblin initiative:1\n/init next\n/init add name:Early")
    assert await order_of_play(table) == ["Goblin"]
    await table.play("/init next\n/init add name:Late")
    assert (await order_of_play(table))[0] == "Ash" and "Late" in await order_of_play(table)


async def test_setting_initiative_gives_and_takes_no_turn(table):
    await line_up(table, *FOUR)
    await table.play("/init next\n/init set name:Dara initiative:99")
    assert await order_of_play(table) == ["Bram", "Dara", "Cole"]
    await table.play("/init set name:Ash initiative:1")
    assert await order_of_play(table) == ["Bram", "Dara", "Cole"]
    out = await table.play("/init set name:Bram initiative:2")
    assert await order_of_play(table) == ["Dara", "Cole", "Bram"] and out.pinged == ["dan"]


async def test_a_side_at_a_time_holds_from_the_next_round(table):
    await line_up(table, "Ash", "Goblin", "Bram")
    await set_option(table, "sides", "on")
    assert "not your turn" in await table.play("as bob\n/init next")

    out = await table.play("as gm\n/init next\n/init next\n/init next")
    assert "**Ash**, **Bram** are up" in out and out.pinged == ["ann", "bob"]
    out = await table.play("as bob\npress Pass")
    assert "**Ash** is up" in out and not out.pinged
    assert (await table.play("as ann\npress Pass")).pinged == ["gm"]


async def test_buttons_outlive_days_and_restarts_and_stale_ones_explain(table):
    shown = await line_up(table, "Ash", "Bram")
    await table.play("wait 3d\nrestart")
    assert "not your turn" in await table.press("Pass", on=shown, who="bob")
    assert "**Bram** is up" in await table.press("Pass", on=shown, who="ann")
    for label in ("Pass", "Hold", "Action…", "Next"):
        out = await table.press(label, on=shown, who="gm")
        assert out.private and "waiting for Bram" in out

    await table.play("/undo")
    assert "earlier turn" in await table.press("Pass", on=shown, who="ann")
    await table.play("/init end\n/init start")
    assert "from an earlier fight" in await table.press("Join", on=shown, who="ann")


async def test_a_double_press_moves_play_on_once(table):
    await line_up(table, *FOUR)
    outs = await table.race("as ann\npress Pass", "as ann\npress Pass", "as gm\npress Next")
    assert sorted(out.private for out in outs) == [False, True, True]
    assert await order_of_play(table) == ["Bram", "Cole", "Dara"]


async def test_a_double_press_that_releases_orders_skips_nobody(table):
    await line_up(table, "Ash", "Goblin")
    out = await table.play("/orders actions:pass repeat:true\nas ann\npress Pass")
    assert not (await table.press("Next: run orders", on=out, who="gm")).pinged
    assert "earlier turn" in await table.press("Next: run orders", on=out, who="gm")
    assert await order_of_play(table) == ["Ash", "Goblin"]


async def test_changes_that_arrive_together_all_count(table):
    await table.play("as ann\n/character create name:Ash template:Warrior\nas gm\n/init start")
    await table.play("/init join character:Ash")
    await table.race("/damage target:Ash amount:3", "/damage target:Ash amount:4")
    assert (await character(table, "Ash")).wounds.damage == 7
    _, status = await table.race("/effect target:Ash name:Hex", "as ann\n/status")
    assert "7/" in status and "Hex" in status


async def test_undoing_a_next_that_ended_a_round_and_an_effect(table):
    await line_up(table, "Ash", "Bram")
    await table.play("/effect target:Ash name:Hex duration:1\n/init next")
    before = await documents(table)
    out = await table.play("/init next")
    assert "Hex ends" in out and "**Round 2**" in out and "The GM acted for **Bram**" in out
    out = await table.play("/undo")
    assert "Undone: **Bram** passes" in out.public and out.pinged == ["bob"]
    assert await documents(table) == before


async def test_a_question_holds_the_fight_until_it_is_answered(table):
    await line_up(table, "Goblin", "Ash", "Bram")
    await table.play("as ann\n/defence standing:ask")
    asked = await table.play("as gm\ndice 3 3 3\n/attack target:Ash")
    assert asked.pinged == ["ann"]
    assert "an answer from Ash" in await table.play("/init next")
    await table.play("wait 2d\nrestart")
    assert "not yours" in await table.press("Dodge", on=asked, who="bob")
    await table.play("dice 2 2 1")
    out = await table.press("Dodge", on=asked, who="gm")
    assert "The GM acted for **Ash**" in out and await order_of_play(table) == ["Ash", "Bram"]
    assert "earlier turn" in await table.press("Dodge", on=asked, who="ann")


async def test_a_question_goes_when_either_party_does(table):
    await line_up(table, "Goblin", "Ash", "Bram")
    await table.play("as ann\n/defence standing:ask\nas gm\ndice 3 3 3\n/attack target:Ash")
    for line in ("/init remove name:Ash", "/init remove name:Goblin", "/damage Goblin amount:500"):
        assert "is up" in await table.play(line)
        assert (await fight(table)).question is None
        await table.play("/undo")
        assert (await fight(table)).question


async def test_a_set_initiative_lasts_where_the_turn_order_is_fixed(table):
    await table.play(f"{WREN_AND_BRUTE}\n/init set name:Wren initiative:40")
    out = await table.play("/init next\n/init next")
    assert "Round 2" in out and "**Wren** is up" in out


@pytest.mark.parametrize("target", ["Ash", "Bram"])
async def test_a_gm_who_mistakes_who_is_up_is_told(table, target):
    await line_up(table, "Ash", "Thug", "Bram")
    out = await table.play(f"/attack target:{target}")
    assert f"Ash is up, and so would be the one to attack {target}" in out and not out.public
    assert await order_of_play(table) == ["Ash", "Thug", "Bram"]
    assert "misses **Bram**" in await table.play("dice 6 6 4\n/attack target:Bram character:Ash")


@pytest.mark.parametrize(("faces", "first"), [("1 10", "Worg"), ("10 1", "Fang")])
async def test_the_best_initiative_goes_first_whoever_could_shoot(table, faces, first):
    await table.play("/setup system:imperium\nas ann")
    await table.play("/character create name:Fang template:Wolf Scout\nas gm")
    await set_option(table, "sides", "on")
    # Fang's Speed is 30.
    await table.play(
        "/init start\n/init join character:party\n/init add name:Worg figures:speed 30"
    )
    assert f"**{first}** is up" in await table.play(f"dice {faces}\n/init begin")


async def test_the_last_of_a_side_takes_every_shot_before_the_next_side(table):
    await table.play("/setup system:imperium\nas ann")
    await table.play("/character create name:Fang template:Wolf Scout\nas gm")
    await set_option(table, "sides", "on")
    await table.play("/init start\n/init join character:party\n/init add name:Worg figures:speed 1")
    await table.play("dice 10 1\n/init begin\nas ann")
    # His pistol fires twice a Round.
    assert "**Fang** is up" in await table.play("dice 99\n/attack target:Worg")
    assert "**Worg** is up" in await table.play("dice 99\n/attack target:Worg")


@pytest.mark.parametrize(
    ("turncoat", "order"),
    [("Orc", ["Goblin", "Troll", "Orc", "Ash"]), ("Goblin", ["Orc", "Troll", "Goblin", "Ash"])],
)
async def test_someone_who_changes_sides_acts_with_their_new_one(table, turncoat, order):
    await line_up(table, "Goblin", "Orc", "Troll", "Ash")
    await set_option(table, "sides", "on")
    await table.play("/init next\n" * 4 + f"/init set name:{turncoat} side:Players")
    assert await order_of_play(table) == order


async def test_the_summoned_take_the_actions_that_come_after_their_summoners(table):
    await table.play(
        """as cat
        /character create name:Om template:Cleric
        as gm
        /character set character:Om field:Animal Totem (Wolf) value:6
        /init start
        /init join character:Om
        /init add template:Goblin
        dice 5 1
        /init begin
        /orders actions:pass
        as cat
        dice 9 7
        /cast power:Howl of the Wolf
        as gm
        press Pass
        press Pass
        dice 1 2 4
        press Pass"""
    )
    # Om, at 8, ends the howl on his third Action. The third of the wolf at 9 has gone by.
    assert await order_of_play(table) == ["Wolf Spirit 2", "Wolf Spirit 1", "Goblin"]
