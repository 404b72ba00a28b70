"""Luck and /correct change only what the changed roll changes, and say which roll that was."""

import pytest

from tests.cogs.games import character, documents, line_up, muster
from tests.cogs.journal.test_luck import WARRIORS, begin, luck
from tests.cogs.play.scenes import FANG, SET_FANGS, WOLFS_AMBUSH


async def test_luck_does_not_end_the_round_twice(table):
    await begin(table)
    await table.play("/orders character:Bram, Goblins actions:pass\nas ann")
    await table.play("/init next\n/init next\n/init next")
    assert "**Round 2**" in await table.play("dice 1 10 2 9 5 4\n/attack target:Goblin 1")
    await table.play("as gm\n/effect target:Bram name:Hex duration:1")
    hexed = await character(table, "Bram")
    out = await table.play("as ann\npress Luck\npress Ash: raise strike")
    assert "With Luck on **Ash**'s strike" in out and "hits" in out and "Hex ends" not in out
    assert await character(table, "Bram") == hexed


async def test_a_correction_does_not_give_a_bystander_their_defence_back(table):
    await line_up(table, "Bram", "Goblin", "Orc", "Ash")
    await table.play("/init next\n/init next\n/init next\nas ann\ndice 6 6 5\n/attack target:Orc")
    await table.play("as bob\ndice 6 6 5\n/attack target:Goblin mode:All-Out Attack (Determined)")
    before = await documents(table)
    assert "**Ash**'s modifier" in await table.play("as gm\n/correct modifier:0 character:Ash")
    after = await documents(table)
    assert after == before


async def test_a_casting_that_was_put_off_is_the_roll_corrected(table):
    await table.play("""
        as dan
        /character create name:Zev template:Sorcerer
        as bob
        /character create name:Kest template:Scout
        as gm
        /character set character:Zev field:LCK value:2
        /init start
        /init join character:party
        /init add name:Goblin
        /character set character:Zev field:spell value:Bolt of Power, Lesser
        dice 10 1 9
        /init begin
        /cast character:Zev power:Bolt of Power, Lesser target:Goblin
        press Put away
        /attack character:Goblin target:Kest
    """)
    for _ in range(12):
        if "casts" in await table.play("dice 9 9 1 1\n/init next"):
            break
    kest = await character(table, "Kest")
    assert "cannot be made" in await table.play("/correct modifier:nonsense")
    out = await table.play("/correct modifier:-5")
    assert "**Zev**'s modifier to -5, for the Bolt of Power" in out and "-5 modifier" in out
    assert await character(table, "Kest") == kest


@pytest.mark.parametrize(
    ("choice", "said", "unchanged"),
    [("Ash: all 4", "for all 4 rolls", 0), ("Ash: attack on Goblin 1 (2", "(2 of 4)", 3)],
)
async def test_the_gm_picks_one_of_several_rolls_or_all(table, choice, said, unchanged):
    await begin(table)
    await table.play("/orders character:Bram, Goblins actions:pass\nas ann")
    await table.play("/orders target:Goblin 1 modifier:+5")
    before = await documents(table)
    assert "Which roll" in await table.play("as gm\n/correct modifier:0 character:Ash")
    assert await documents(table) == before
    assert said in (await table.play(f"choose {choice}")).public
    assert (await table.play("press Details")).text.count("+5 modifier") == unchanged


@pytest.mark.parametrize("how", ["modifier:+7", "\nas gm\n/correct modifier:+7"])
async def test_repeat_drops_the_circumstances_of_one_roll(table, how):
    await begin(table)
    await table.play("/orders character:Bram, Goblins actions:pass")
    await table.play(f"as ann\n/attack target:Goblin 1 weapon:Kick {how}")
    assert "Repeat: Goblin 1 (Kick)" in (await table.play("/init show")).buttons
    out = await table.play("as ann\npress Repeat")
    assert "Kick" in out and "+7 modifier" not in out


@pytest.mark.parametrize("system", ["paraspace", "gurps"])
async def test_a_defence_button_counts_after_the_standing_defence_changes(table, system):
    if system == "gurps":
        await line_up(table, "Goblin 1", "Ash")
    else:
        await begin(table)
    await table.play("/defence standing:ask character:Ash")
    await table.play("dice 3 3 3\n/attack target:Ash character:Goblin 1")
    out = await table.play("as ann\n/defence standing:none\ndice 2 2 2\npress Dodge")
    assert "dodge" in out.public.lower() and "No defence" not in out


async def test_undoing_a_correction_offers_luck_on_the_roll_that_stands(table):
    await table.play(f"{WARRIORS}\nas ann\ndice 2\n/check skill:Q target:13")
    await table.play("as gm\n/correct modifier:+1\n/undo")
    assert "**Success** by 0" in await table.play("as ann\npress Luck")


async def test_an_award_does_not_cost_a_player_their_luck(table):
    await table.play(f"{WARRIORS}\nas ann\ndice 2\n/check skill:Q target:13")
    start = (await character(table, "Ash")).xp
    await table.play("as gm\n/xp award amount:10")
    assert "**Success** by 0" in await table.play("as ann\npress Luck")
    assert "**Success** by 2" in await table.play("as gm\n/correct modifier:+2")
    assert (await character(table, "Ash")).xp == start + 10 and await luck(table) == 2
    assert (await table.play("/xp log character:Ash")).text.count("+10") == 1


async def test_revealing_an_attacker_does_not_cost_their_victim_their_luck(table):
    await table.play(f"""{WARRIORS}
        as gm
        /init start
        /init join character:Ash
        /init add template:Bandit hidden:True
        dice 1 10
        /init begin
        dice 9 5 5 5 5 5 5 5
        /attack character:Bandit target:Ash
        /init set name:Bandit hidden:False
    """)
    assert "spent a point of Luck" in await table.play("as ann\npress Luck\npress Ash: raise parry")
    assert "Bandit" in await table.play("/init show")


async def test_a_new_standing_defence_does_not_stop_a_correction(table):
    await table.play(f"{WARRIORS}\nas ann\ndice 2\n/check skill:Q target:13\n/defence standing:ask")
    assert "**Success** by 0" in await table.play("press Luck")
    assert "**Success** by 2" in await table.play("as gm\n/correct modifier:+2")
    assert (await character(table, "Ash")).defence == "ask"


async def test_choosing_to_retreat_does_not_stop_a_correction(table):
    await table.play("/setup system:gurps\nas ann\n/character create name:Ada template:Average")
    await table.play("dice 4 4 4\n/check skill:DX\n/action name:Retreat")
    assert "**Success**" in await table.play("as gm\n/correct modifier:+4")
    assert (await character(table, "Ada")).retreats


async def test_correcting_first_aid_to_no_modifier_is_as_if_none_was_typed(table):
    await begin(table)
    await table.play("/damage target:Bram amount:20\n/gear add item:Medical Kit character:Ash")
    await table.play("/action name:First aid target:Bram character:Ash")
    before = await documents(table)
    assert "modifier to +2" in await table.play("/correct modifier:+2")
    assert await documents(table) != before
    assert "from +2 to 0" in await table.play("/correct modifier:0")
    assert await documents(table) == before


@pytest.mark.parametrize("skill", ["Will-2", "Will –2", "Will-1 modifier:-1"])
async def test_a_correction_replaces_a_modifier_typed_in_the_skill(table, skill):
    await line_up(table, "Ash", "Thug")
    assert "**Failure** by 1" in await table.play(f"as ann\ndice 3 3 3\n/check skill:{skill}")
    assert "**Success** by 1" in await table.play("as gm\n/correct modifier:0")
    assert "**Failure** by 3" in await table.play("/correct modifier:-4")


async def test_a_correction_replaces_a_spaced_modifier_in_a_post(table):
    await line_up(table, "Ash", "Thug")
    assert "**Failure** by 1" in await table.play("as ann\ndice 3 3 3\n/say hm [[Will - 2]]")
    assert "**Success** by 1" in await table.play("as gm\n/correct modifier:0")


@pytest.mark.parametrize(
    ("new", "now", "place"), [("+1", "left leg, +1", "left leg"), ("torso", "torso", "torso")]
)
async def test_a_correction_keeps_the_hit_location_unless_it_names_one(table, new, now, place):
    await line_up(table, "Ash", "Orc")
    await table.play("as ann\ndice 5 5 6\n/attack target:Orc modifier:left leg, -1")
    out = await table.play(f"as gm\n/correct modifier:{new}")
    assert f"from left leg, -1 to {now}," in out.public.replace("\\", "")
    assert f"at the {place}" in out


async def test_a_correction_does_not_tell_what_an_npcs_modifier_was(table):
    await line_up(table, "Orc", "Ash")
    await table.play("dice 5 5 6\n/attack target:Ash modifier:-3")
    assert "**Orc**'s modifier, for" in (await table.play("/correct modifier:+1")).public
    assert "modifier from -3 to +1," in await table.play("press Details")


@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.parametrize(
    ("system", "modifier"),
    [("paraspace", "-27"), ("imperium", "head, -27"), ("gurps", "neck, -27")],
)
async def test_an_npcs_new_modifier_is_for_the_gm_alone(table, system, modifier, hidden):
    await muster(table, system, {"ann": "Ash"})
    await table.play(f"/init add name:Lurker hidden:{hidden}\n/init begin surprised:Players")
    await table.play("dice 6 6 5\n/attack character:Lurker target:Ash modifier:-28")
    out = await table.play(f"/correct modifier:{modifier}")
    assert "The GM changed" in out.public and "Only you can see what you typed" in out
    assert f"to {modifier}," in await table.play("press Details")
    for line in ("/undo", "/redo", "as ann\n/log", "/status", "press Details"):
        assert "-27" not in out.seen_by("ann")
        out = await table.play(line)
    assert "-27" not in out.seen_by("ann")


async def test_correcting_to_0_leaves_only_the_location(table):
    await line_up(table, "Ash", "Thug")
    await table.play("as ann\ndice 5 5 5\n/attack target:Thug modifier:torso, -1")
    assert "to torso, for the attack" in await table.play("as gm\n/correct modifier:0")


async def test_a_correction_that_only_keeps_the_location_says_how_to_change_it(table):
    await line_up(table, "Ash", "Thug")
    await table.play("as ann\ndice 5 5 5\n/attack target:Thug modifier:neck")
    out = await table.play("as gm\n/correct modifier:0")
    assert "kept unless you name another" in out and not out.public
    assert "from neck to torso" in await table.play("/correct modifier:torso")


async def test_a_correction_says_that_it_cannot_replace_a_location_in_the_mode(table):
    await line_up(table, "Ash", "Thug")
    await table.play("as ann\ndice 5 5 5\n/attack target:Thug mode:neck")
    out = await table.play("as gm\n/correct modifier:torso")
    assert "mode is “neck”" in out and "/undo" in out and not out.public
    assert "not a modifier" in await table.play("/correct modifier:zzzz")


async def test_luck_does_not_withdraw_a_correction(table):
    out = await table.play("""
        as ann
        /character create name:Zed template:Sorcerer
        dice 2
        /check skill:Notice target:15
        as gm
        /correct modifier:-1
        as ann
        /status
        press Luck
        press Zed: raise
        /status
    """)
    assert "no longer true" in out and "The GM changed" not in out


async def test_a_correction_does_not_reach_past_an_attempt_roll_unasked(table):
    await table.play("as ann\n/character create name:Brand template:Warrior\n/check skill:Notice")
    await table.play("as gm\n/xp award amount:120\nas ann\n/check skill:Notice")
    await table.play("/xp attempt advance:dodge\ndice 1\npress Attempt\nas gm")
    out = await table.play("/correct modifier:+30")
    assert out.private and "cannot be corrected" in out
    assert "cannot be corrected" not in await table.play("/correct modifier:+30 character:Brand")


async def test_undoing_a_correction_says_that_the_run_stands_and_who_died(table):
    await table.play(f"{WOLFS_AMBUSH}\n/orders\n/correct modifier:-30 character:Brand")
    await table.play("dice" + " 2" * 40 + "\nchoose Brand: all 2 rolls")
    table.dice.faces.clear()
    undone = (await table.play("/undo")).public
    assert "stands again" in undone and "taken on orders" not in undone
    assert "**Wolf** ▱▱▱▱▱▱ Dead" in undone
    assert "**Wolf** ▱▱▱▱▱▱ Deadly wounds" in (await table.play("/redo")).public


async def test_the_same_modifier_leaves_a_waiting_attack_as_it_was(table):
    await line_up(table, "Orc", "Bram")
    await table.play("as bob\n/defence ask")
    assert "Dodge" in str((await table.play("as gm\ndice 2 2 3\n/attack target:Bram")).buttons)
    before = await documents(table)
    assert (await table.play("/correct modifier:0 character:Orc")).public
    assert await documents(table) == before


@pytest.mark.parametrize("earlier", ["", "/check skill:Agl"])
async def test_a_casting_with_no_roll_is_refused_for_that_reason(table, earlier):
    await table.play(f"{FANG}\n{SET_FANGS}talents value:Pyrokinesis\nas ann\n{earlier}")
    await table.play("/cast power:Pyrokinesis amount:2")
    assert "casting has no roll to correct" in await table.play("as gm\n/correct modifier:+10")


async def test_correcting_an_ordered_attack_that_waits_for_its_defence(table):
    await line_up(table, "Bram", "Ash")
    await table.play("""
        /init add name:Orc template:Guard
        /init set name:Orc initiative:49
        /init set name:Ash initiative:1
        /orders character:Orc target:Ash modifier:deceptive 1
        as ann
        /defence ask
        /status
        as bob
        dice 2 2 3
        /orders actions:All-Out Defence
        as gm
    """)
    out = await table.play("/correct modifier:-9")
    assert "effective skill below 10" in out and "/undo" in out
    await table.play("/correct modifier:+1")
    assert "for the attack on **Ash**." in await table.play("as ann\n/status")


async def test_a_correction_names_what_it_read_and_its_undo_shows_the_health_restored(table):
    await table.play("as ann\n/character create name:Ash template:Warrior\nas gm")
    await table.play("/init start\n/init join character:Ash\n/init add template:Orc")
    await table.play("dice 10 1\n/init begin\nas ann\ndice 2 9\n/attack target:Orc\nas gm")
    assert "must beat 5 (unaware)" in await table.play("/correct modifier:turn")
    assert "**Orc** ▰▰▰▰▰▰ Unhurt" in (await table.play("/undo")).public


async def test_a_hit_corrected_to_a_miss_shows_the_health_that_is_back(table):
    await line_up(table, "Thug", "Ash")
    await table.play("/gear add character:Thug item:Gun how:13, 2d pi")
    hit = await table.play("dice 2 2 3 5 5 5 4 4\n/attack target:Ash weapon:Gun range:0")
    assert "injury" in hit and "**Ash** ▰▰▰▰▰▰ Unhurt" not in hit
    out = (await table.play("/correct modifier:-8")).public
    assert "misses" in out and "**Ash** ▰▰▰▰▰▰ Unhurt" in out


async def test_a_change_to_someone_in_another_step_of_the_orders_leaves_a_roll_open(table):
    await line_up(table, "Orc", "Goblin", "Ash", "Bram")
    await table.play("/defence standing:none character:Ash\n/defence standing:none character:Bram")
    await table.play("/orders character:Goblin target:Bram")
    await table.play("dice 6 5 5 6 5 5\n/orders character:Orc target:Ash")
    await table.play("/damage target:Bram amount:6")
    hurt = await character(table, "Bram")
    assert "too late" in await table.play("/correct modifier:-1 character:Goblin")
    assert "too late" in await table.play("/correct modifier:-1\nchoose Goblin: attack on Bram")
    assert "**Orc**'s modifier" in await table.play("/correct modifier:-1 character:Orc")
    assert await character(table, "Bram") == hurt
    assert "too late" in await table.play("/correct modifier:-1 character:Goblin")


async def test_details_give_the_health_of_someone_spared_once(table):
    await line_up(table, "Orc", "Goblin", "Ash", "Bram")
    await table.play("/defence standing:none character:Ash\n/orders character:Goblin actions:pass")
    assert "hits" in await table.play("dice 3 3 3 6 6 6\n/orders character:Orc target:Ash")
    await table.play("/correct modifier:-8")
    assert str(await table.play("press Details")).count("Unhurt") == 1


async def test_undoing_a_correction_quotes_the_attack_and_not_the_pass_that_set_it_off(table):
    await line_up(table, "Ash", "Orc", "Bram")
    await table.play("/orders character:Orc target:Ash\nas ann\ndice 6 6 5\n/init next")
    await table.play("as gm\n/correct modifier:-1")
    for line in ("/undo", "/redo"):
        out = await table.play(line)
        assert "on **Ash**: **Orc** critically misses" in out and "passes" not in out


async def test_treatment_with_gear_use_is_corrected_and_not_an_older_check(table):
    await table.play("/setup system:imperium\nas ann")
    await table.play("/character create name:Moss template:Wolf Doctor")
    await table.play("as gm\n/damage target:Moss amount:8\nas ann\n/check skill:Navigation")
    await table.play("dice 90\n/gear use item:Emergency Med-Kit")
    out = await table.play("as gm\ndice 4\n/correct modifier:+80")
    assert "for the Treat" in out and "regain **4** more" in out


async def test_the_dice_for_a_dose_are_not_passed_over_for_an_older_check(table):
    await table.play("/setup system:paraspace\nas ann\n/character create name:Kest template:Scout")
    await table.play("as gm\n/gear add item:Potion of Truth character:Kest")
    await table.play("as ann\n/check skill:Stealth target:13")
    await table.play("/gear use item:Potion of Truth target:Kest")
    assert "take no modifier" in await table.play("as gm\n/correct modifier:+2")
