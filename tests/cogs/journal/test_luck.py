"""Luck and /correct, which replay an entry on the same dice.

A Warrior strikes at D10 + 14. An NPC with no template strikes and parries at D10 + 8.
"""

import pytest
from msgspec.structs import replace

from rules.systems import SYSTEMS
from tests.cogs.games import character, documents, fight, order_of_play
from tests.cogs.play.scenes import ANNS_ZED_THEN_GM

WARRIORS = """
    as ann
    /character create name:Ash template:Warrior
    as bob
    /character create name:Bram template:Warrior
    as gm
    /character set character:Ash field:LCK value:3
"""


async def luck(table, name="Ash"):
    return SYSTEMS["paraspace"].luck_left(await character(table, name))


async def damage(table, name):
    return (await character(table, name)).wounds.damage


async def begin(table):
    """Ash, Bram, Goblin 1 and Goblin 2, in that order, with no Combat Reflexes."""
    await table.play(f"""{WARRIORS}
        /init start
        /init join character:party
        /init add name:Goblin count:2 figures:hp 900
        dice 10 9 5 4 1 1
        /init begin
    """)
    assert (await order_of_play(table))[:4] == ["Ash", "Bram", "Goblin 1", "Goblin 2"]


async def parried(table):
    """Ash strikes 15 against a parry of 18."""
    await begin(table)
    return await table.play("as ann\ndice 1 10\n/attack target:Goblin 1")


async def test_luck_raises_a_check_once(table):
    rolled = await table.play(f"{WARRIORS}\nas ann\ndice 2\n/check skill:Q target:13")
    assert "**Failure** by 5" in rolled
    assert "None of your characters" in await table.press("Luck", on=rolled, who="bob")
    first, second = await table.race("as ann\npress Luck", "as ann\npress Luck")
    assert "**Success** by 0" in first and "(2)" in first and "Luck" not in first.buttons
    assert second.private and "too late" in second and await luck(table) == 2

    assert "only a GM" in await table.play("as ann\n/undo")
    assert "Luck" in (await table.play("as gm\n/undo")).buttons
    assert await luck(table) == 3
    assert "**Success**" in await table.press("Luck", on=rolled, who="ann")
    assert await luck(table) == 2


async def test_luck_closes_when_the_character_changes(table):
    await table.play(f"{WARRIORS}\n/character set character:Ash field:LCK value:1\nas ann")
    older, newer = [await table.play("dice 3\n/check skill:Q target:13") for _ in range(2)]
    await table.press("Luck", on=newer)
    assert "too late" in await table.press("Luck", on=older)
    assert await luck(table) == 0 and "Luck" not in (await table.play("/check skill:Q")).buttons


async def test_luck_on_a_private_check_stays_private(table):
    await table.play(f"{WARRIORS}\nas ann\n/check skill:Q secret:me")
    out = await table.play("press Luck")
    assert "With Luck" in out and not out.public and not out.seen_by("gm")


async def test_luck_twice_on_one_exchange_then_undone(table):
    await parried(table)
    before, order = await documents(table), await order_of_play(table)
    out = await table.play("press Luck\npress Ash: raise strike")
    assert "= **20**" in out and "= **18**" in out and await luck(table) == 2
    once = await damage(table, "Goblin 1")
    out = await table.play("press Luck")
    assert "= **20**" in out and "= **13**" in out and await luck(table) == 1
    assert 0 < once < await damage(table, "Goblin 1")
    assert await order_of_play(table) == order and not out.pinged
    await table.play("as gm\n/undo\n/undo")
    assert await documents(table) == before


async def test_luck_keeps_what_others_have_done_since(table):
    out = await parried(table)
    await table.play("as bob\ndice 10 1\n/attack target:Goblin 2")
    await table.play("/orders target:Goblin 2\nas gm\n/init add name:Orc")
    before, hurt, now = await documents(table), await damage(table, "Goblin 2"), await fight(table)
    await table.press("Luck", on=out, who="ann")
    out = await table.play("as ann\npress Ash: raise strike")
    assert await damage(table, "Goblin 1") and await damage(table, "Goblin 2") == hurt
    # Goblin 1 was up, so the stun takes that Action. Bram has stunned Goblin 2, who is next.
    assert "**Goblin 1** is stunned, and loses an Action" in out
    left = (replace(now.slots[2], begun=True), *now.slots[3:])
    assert await fight(table) == replace(now, slots=left) and await luck(table) == 2
    await table.play("as gm\n/undo")
    assert await documents(table) == before


async def test_the_refusal_names_an_action_lost_to_the_hits_own_stun(table):
    await table.play("as dan\n/character create name:Zev template:Sorcerer")
    await table.play("as bob\n/character create name:Wren template:Scout\nas gm\n/init start")
    await table.play("/init join character:party\n/init add name:Thug figures:hit 15, damage 30")
    hit = await table.play("dice 1 1 10\n/init begin\ndice 1 5\n/attack target:Zev")
    assert "**Zev** is stunned, and loses an Action" in await table.play("as bob\n/init next")
    lost = "lost their Action to a stun"
    assert lost in await table.press("Luck", on=hit, who="dan")
    assert lost in await table.play("as gm\n/correct modifier:-8")


async def test_luck_is_too_late_once_the_target_has_changed(table):
    out = await parried(table)
    await table.play("as bob\ndice 10 1\n/attack target:Goblin 1")
    assert "too late" in await table.press("Luck", on=out, who="ann")
    assert await luck(table) == 3


async def test_luck_on_a_rounds_last_action_keeps_the_new_initiative(table):
    await begin(table)
    await table.play("/orders character:Bram, Goblins actions:pass\nas ann")
    for _ in range(3):
        await table.play("/init next")
    await table.play("as gm\n/orders character:Bram actions:pass\nas ann")
    assert "**Round 2**" in await table.play("dice 1 10 2 9 5 4\n/attack target:Goblin 1")
    await table.play("as gm\n/orders character:Goblin 2 actions:pass")
    now = await fight(table)
    out = await table.play("as ann\ndice 7 7 7 7\npress Luck\npress Ash: raise strike")
    assert "hits" in out and len(table.dice.faces) == 4
    assert await fight(table) == now and await luck(table) == 2


async def test_luck_and_correction_after_a_chosen_defence(table):
    await begin(table)
    await table.play("/defence standing:ask character:Ash\n/attack Ash character:Goblin 1")
    assert "hits" in await table.play("as ann\ndice 10 7\npress Parry")
    before = await documents(table)
    out = await table.play("as gm\n/correct modifier:nonsense")
    assert out.private and await documents(table) == before

    out = await table.play("as ann\npress Luck\npress Ash: raise parry")
    assert "parries" in out and not await damage(table, "Ash")
    assert "hits" in await table.play("as gm\n/correct modifier:+6")
    assert await luck(table) == 2


async def test_luck_in_a_run_of_orders_lands_on_its_own_roll(table):
    await begin(table)
    await table.play("/defence standing:none character:party\n/init remove name:Goblin 2")
    await table.play("/init set name:Goblin 1 figures:damage 20")
    await table.play("/orders character:Bram actions:pass")
    await table.play("/orders character:Goblin 1 actions:attack Bram, attack Ash, pass")
    await table.play("as ann\ndice 7 7")
    # Ash gives up all that she has, so that the goblin's two strikes share an entry.
    await table.play("/init next all:true")
    hurt = await damage(table, "Bram")
    assert hurt
    mine = await damage(table, "Ash")
    await table.play("press Luck\npress Ash: lower")
    assert await damage(table, "Bram") == hurt and await damage(table, "Ash") < mine
    assert await luck(table) == 2


async def test_luck_does_not_show_the_orders_that_it_replays(table):
    await begin(table)
    await table.play("/init next all:true\n/init next all:true\n/init remove name:Goblin 2")
    await table.play("dice 10 6\n/orders character:Goblin 1 actions:attack Ash, pass")
    out = await table.play("as ann\npress Luck\npress Ash: lower")
    assert "With Luck" in out and "Orders for" not in out


async def test_orders_pause_for_luck_if_asked_to(table):
    await begin(table)
    await table.play("/defence standing:none character:Ash")
    await table.play("/init set name:Goblin 1 figures:damage 50")
    await table.play("/orders character:Bram, Goblin 2 actions:pass")
    await table.play("/orders character:Goblin 1 target:Ash")
    out = await table.play("as ann\ndice 10\n/orders actions:pass luck:true")
    assert "Luck could turn" in out and out.pinged == ["ann"]
    before = await documents(table)
    assert "not yours" in await table.press("Let it stand", on=out, who="bob")
    for presses in ("press Let it stand", "press Luck\npress Ash: lower"):
        went_on = await table.play(f"as ann\n/init show\n{presses}")
        assert any("**Goblin 2**" in line and " pass." in line for line in went_on.text.split("\n"))
        await table.play("as gm\n/undo")
        assert await documents(table) == before


@pytest.mark.parametrize("points", [1, 2])
async def test_orders_stay_paused_for_a_second_point_on_a_hit_that_is_still_bad(table, points):
    await begin(table)
    await table.play(f"""
        /character set character:Ash field:LCK value:{points}
        /defence standing:parry character:Ash
        /init set name:Goblin 1 figures:hit 30, damage 60
        /orders character:Bram, Goblin 2 actions:pass
        /orders character:Goblin 1 target:Ash
        as ann
        dice 1 4
        /orders actions:pass luck:true
        press Luck
    """)
    out = await table.play("press Ash: lower")
    assert ("Let it stand" in out.buttons) == (points == 2)
    if points == 2:
        await table.press("Luck", on=out)
    assert await luck(table) == 0 and not (await fight(table)).paused


async def test_correct_replaces_the_modifier_each_time(table):
    assert "no recent check" in await table.play("/correct modifier:1")
    await parried(table)
    assert "Only a GM" in await table.play("/correct modifier:9")
    assert "= **24**" in await table.play("as gm\n/correct modifier:9")
    assert await damage(table, "Goblin 1")
    assert "= **16**" in await table.play("/correct modifier:1")
    assert not await damage(table, "Goblin 1")


async def test_correct_reaches_a_roll_that_orders_made(table):
    await begin(table)
    await table.play("as bob\n/orders target:Goblin 2")
    await table.play("as ann\ndice 1 10 2 10\n/orders target:Goblin 1")
    before = await documents(table)
    assert (await table.play("as gm\n/correct modifier:nonsense")).private
    assert await documents(table) == before
    assert "**Bram**'s modifier" in await table.play("/correct modifier:5\nchoose Bram")
    assert await damage(table, "Goblin 2") and not await damage(table, "Goblin 1")
    await table.play("/correct modifier:5 character:Ash")
    assert await damage(table, "Goblin 2") and await damage(table, "Goblin 1")


async def test_an_attack_before_a_fight_cannot_be_replayed_inside_it(table):
    out = await table.play(f"{WARRIORS}\n/defence standing:none character:Bram")
    out = await table.play("as ann\ndice 1\n/attack target:Bram modifier:-20")
    await table.play("as gm\n/init start\n/init join character:party")
    assert "too late" in await table.press("Luck", on=out, who="ann")


async def test_a_correction_never_moves_a_spent_point_to_another_roll(table):
    await table.play(f"""{WARRIORS}
        /init start
        /init join character:Ash
        /init add name:Rat figures:hp 4
        /init add name:Ogre figures:hp 900
        dice 10 5 4 1
        /init begin
        /orders character:NPCs actions:attack
        as ann
        /defence standing:parry
        dice 10 1 9 2 9 2 9 2
    """)
    assert "**Rat** ▱▱▱▱▱▱ Dead" in await table.play("/attack target:Rat")
    await table.play("press Luck")
    assert "Luck on **Ash**'s parry" in await table.play("press Ash: raise parry")
    assert await luck(table) == 2
    # The Rat now lives, and Ash's one parry goes on it instead of on the Ogre.
    out = await table.play("as gm\n/correct modifier:-30\nchoose Ash: attack on Rat")
    assert "**Ash** has a point of Luck back" in out and await luck(table) == 3
    assert "+5 Luck" not in await table.play("press Details")

    out = await table.play("/correct modifier:+0\nchoose Ash: attack on Rat")
    assert "spent a point of Luck on the parry" in out and await luck(table) == 2


@pytest.mark.parametrize(
    "again", ["/attack target:Wren", "/orders target:Wren actions:attack, pass"]
)
async def test_luck_ends_when_the_opponent_attacks_someone_else(table, again):
    await table.play("as dan\n/character create name:Zev template:Sorcerer")
    await table.play("as bob\n/character create name:Wren template:Scout\nas gm\n/init start")
    await table.play("/init join character:party\n/init add name:Thug figures:hit 15, damage 50")
    hit = await table.play("dice 1 1 10\n/init begin\ndice 5 5 5 5\n/attack target:Zev")
    offer = "You can still spend a point of Luck"
    assert offer in await table.play("as bob\n/init next\nas dan\n/status")
    await table.play(f"as gm\ndice 1 10\n{again}")
    assert offer not in await table.play("as dan\n/status")
    assert "too late for Luck" in await table.press("Luck", on=hit, who="dan")
    assert offer in await table.play("as gm\n/undo\nas dan\n/status")


async def test_luck_raises_a_natural_1_as_the_rulings_say(table):
    await table.play(
        f"{ANNS_ZED_THEN_GM}\n/character set character:Zed field:LCK value:2\nas ann\ndice 1"
    )
    assert "on a natural 1" in await table.play("/cast power:Aided Defence")
    assert "**Success** by 7" in await table.play("press Luck")


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize(
    ("spending", "left"),
    [
        (
            "dice 1 10\n/attack target:Ash character:Gull\n"
            "press Details\npress Luck\npress Gull: raise",
            "; 3 left",
        ),
        ("/action name:Luck on Initiative character:Gull", "; 3 Luck left"),
    ],
)
async def test_only_a_gm_reads_how_much_luck_an_npc_has_left(table, spending, left, hidden):
    await table.play(f"""{WARRIORS}
        /character create name:Gull template:Sorcerer npc:True
        /character set character:Gull field:LCK value:4
        /init start
        /init join character:Ash
        /init join character:Gull hidden:{hidden}
        dice 1 10 1 1
        /init begin
    """)
    out = await table.play(spending)
    assert left not in out.public and await luck(table, "Gull") == 3
    assert left in await table.play("/log search:Luck")
    assert left not in await table.play("as ann\n/log search:Luck")


async def test_only_a_gm_is_offered_an_npcs_luck(table):
    await table.play(f"""{WARRIORS}
        /character set character:Ash field:LCK value:0
        /character create name:Gull template:Scout npc:True
        /character set character:Gull field:LCK value:4
        /character introduce character:Gull
    """)
    contest = "/check skill:Notice against:Gull"
    for lines in (f"as ann\n{contest} secret:me", contest, "press Details", "as gm\n/undo\n/redo"):
        assert "Luck" not in (await table.play(lines)).buttons
    assert "Luck" in (await table.play(f"as ann\n{contest}\nas gm\napps Details")).buttons
    assert "Luck" in (await table.play("/check skill:Notice character:Gull secret:me")).buttons
