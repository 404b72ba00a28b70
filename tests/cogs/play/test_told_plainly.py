"""Replies, summaries and the story say what really happened, and orders do what they promise."""

import pytest

from tests.cogs.games import (
    EVERY_SYSTEM,
    character,
    fight,
    line_up,
    make_party,
    muster,
    order_of_play,
)

MEND = "/character set character:Ash field:power value:Mend 13, 1-3 QP, heals 2 per QP"
GUNS = {"paraspace": "Long Bow", "imperium": "Laser Pistol", "gurps": "Sidearm"}


async def story(table):
    (content,) = list((await table.play("as ann\n/log export:True")).files.values())[:1]
    return content.decode()


async def test_the_story_has_a_fright_checks_total_without_its_dice(table):
    await table.play("/setup system:gurps\nas ann\n/character create name:Raz template:Average")
    # 14 fails Will 10 by 4, which is added to 9.
    out = await table.play("dice 5 5 4 3 3 3\n/check skill:Fright Check")
    assert "3d6 (3, 3, 3) +4 margin" in out
    told = await story(table)
    assert "Fright Check table: **13**" in told and "3d6" not in told


async def test_a_fright_check_is_not_called_a_check_twice(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    assert "a **Fright Check** from" in await table.play("/call skill:Fright Check")
    await table.play("as ann\npress Roll\nas gm")
    assert "for the Fright Check:" in await table.play("/correct modifier:-1")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_repeating_orders_to_aim_also_shoot(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play(f"/gear add item:{GUNS[system]} character:Ash")
    if system == "paraspace":
        await table.play("/gear add item:9 Arrows character:Ash")
    await table.play(f"/gear equip item:{GUNS[system]} character:Ash\n/init begin")
    await table.play(f"as ann\n/orders actions:aim weapon:{GUNS[system]} repeat:True\nas gm")
    await table.play("/orders actions:pass repeat:True\npress Next\npress Next\npress Next")
    ash = (await fight(table)).combatants[(await character(table, "Ash")).id]
    assert ash.last_attack is not None


async def test_a_list_that_fills_the_only_turn_says_that_it_may_not_attack(table):
    await line_up(table, "Thug", "Ash")
    assert "End it with “attack”" in await table.play("as ann\n/orders actions:All-Out Defence")
    assert "End it with “attack”" not in await table.play("/orders actions:All-Out Defence, attack")


@pytest.mark.parametrize(
    "typed",
    ["Mend on Bram for 3", "Mend 3 QP on Bram", "Mend for 3 qp on Bram", "Mend on Bram 3qp"],
)
async def test_orders_can_give_a_powers_amount(table, typed):
    await line_up(table, "Ash", "Bram", "Thug")
    await table.play(f"{MEND}\n/character set character:Bram field:wounds value:1")
    out = await table.play(f"as ann\ndice 3 3 3\n/orders actions:cast {typed}")
    assert "heals 6 injury" in out and (await character(table, "Ash")).qp_spent == 3


async def test_orders_to_aim_say_when_no_foe_is_left(table):
    await line_up(table, "Thug", "Ash")
    await table.play("/gear add item:Sidearm character:Ash")
    await table.play("/orders character:Ash actions:aim target:Thug weapon:Sidearm")
    assert "paused. No foe is in sight" in await table.play("/damage target:Thug amount:60")


@pytest.mark.parametrize("target", ["Ash", "Bram"])
async def test_a_gm_who_mistakes_who_is_up_is_told(table, target):
    await line_up(table, "Ash", "Thug", "Bram")
    out = await table.play(f"/attack target:{target}")
    assert f"Ash is up, and so would be the one to attack {target}" in out and not out.public
    assert await order_of_play(table) == ["Ash", "Thug", "Bram"]
    assert "misses **Bram**" in await table.play("dice 6 6 4\n/attack target:Bram character:Ash")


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


async def test_a_summary_tells_a_defence_from_a_miss(table):
    await line_up(table, "Thug", "Brute", "Ash")
    # A hit on 7 is stopped on 6, and then 16 misses.
    out = await table.play("dice 2 2 3 2 2 2 6 6 4\n/orders target:Ash")
    assert "**Brute** misses **Ash**; **Thug** attacks **Ash**, but **Ash** defends." in out


async def test_rest_says_what_it_gives_back(table):
    await table.play("/setup system:gurps\nas ann\n/character create name:Mira template:Adept")
    await table.play("as gm\n/character set character:Mira field:QP value:2")
    # One comes back every ten minutes.
    assert "**Mira** recovers **6** QP" in await table.play("/rest hours:1")


async def test_the_builder_takes_a_self_control_number(table):
    await table.play("/setup system:gurps\nas ann\n/character create name:Raz\npress Traits")
    await table.play("press Own trait\nfill name:Greedy points:-15 control:12\npress Finish")
    assert "**Success** by 3" in await table.play("dice 3 3 3\n/check skill:Greedy")


async def test_the_action_form_says_how_to_move_on_a_map(table):
    await line_up(table, "Ash", "Thug")
    assert "For Move, a square" in await table.play("/map new\nas ann\npress Action")


async def test_a_grapple_from_afar_gives_advice_that_can_be_followed(table):
    await line_up(table, "Ash", "Thug")
    out = await table.play("/init set name:Thug at:9 yards\n/action name:Grapple target:Thug")
    assert "Close in with /move first." in out and "give range" not in out


async def test_orders_show_an_amount_and_refuse_what_needs_a_detail(table):
    await line_up(table, "Thug", "Ash")
    out = await table.play(f"{MEND}\nas ann\n/orders actions:cast Mend on Ash for 2")
    assert "cast Mend on **Ash** for 2" in out
    assert "cannot be ordered" in await table.play("/orders actions:Ritual energy")


async def test_a_pause_in_orders_is_no_part_of_the_story(table):
    await line_up(table, "Thug", "Ash")
    await table.play("as ann\n/orders\nas gm")
    assert "orders have paused" in await table.play("/damage target:Thug amount:60")
    assert "paused" not in await story(table)


async def test_a_pair_is_named_with_and(table):
    out = await table.play("/init start\n/init add name:Bandit count:2")
    assert "**Bandit 1** and **Bandit 2** join" in out
