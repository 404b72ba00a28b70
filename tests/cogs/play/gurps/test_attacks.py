"""GURPS attacks: modes, shots, reach, grapples and hit locations."""

import pytest

from tests.cogs.games import character, line_up

RIFLE = "Rifle 10mm, 14, 5d pi, Acc 4, range 500/3000, RoF 10, shots 30(3), Rcl 2"


@pytest.mark.parametrize(("modifier", "roll"), [("unaware", "2 2 3"), ("bound, unaware", "3 3 4")])
async def test_a_grapple_can_deny_a_defence_and_pd(table, modifier, roll):
    await line_up(table, "Thug", "Ash")
    await table.play("/character set character:Thug field:DX value:10")
    await table.play(f"dice {roll} 1 1 1\n/action name:Grapple target:Ash modifier:{modifier}")
    assert (await character(table, "Ash")).held_by


async def test_a_holder_who_steps_towards_someone_else_lets_go(table):
    await line_up(table, "Thug", "Ash")
    await table.play("/init add name:Orc side:Players at:2 yards")
    await table.play("dice 2 2 3 1 1 1\n/action name:Grapple target:Ash modifier:unaware")
    await table.play("/init next all:True")
    assert (await character(table, "Ash")).held_by
    out = await table.play("dice 6 5 5\n/attack target:Orc character:Thug")
    assert "**Thug** lets go of **Ash**" in out and not (await character(table, "Ash")).held_by


@pytest.mark.parametrize("hidden", [False, True])
async def test_the_table_is_told_when_a_holder_is_removed(table, hidden):
    await line_up(table, "Thug", "Ash")
    await table.play("dice 2 2 3 1 1 1\n/action name:Grapple target:Ash modifier:unaware")
    if hidden:
        await table.play("/init set name:Thug hidden:True")
    told = (await table.play("/init remove name:Thug")).public
    assert "**Ash** is no longer held" in told and ("Thug" in told) != hidden


async def test_an_unknown_mode_offers_only_what_the_weapon_can_do(table):
    await line_up(table, "Thug", "Ash")
    await table.play("/gear add character:Thug item:Gun how:13, 2d pi, RoF 10")
    out = await table.play("/attack target:Ash weapon:Gun mode:burst")
    assert "10 shots" in out and "Deceptive" not in out
    assert "shots" not in await table.play("/attack target:Ash weapon:Punch mode:burst")


async def test_an_unknown_mode_offers_a_burst_first(table):
    await table.play("""
        /setup system:gurps
        /character create name:Raz template:Average
        /character create name:Bo template:Average
        /gear add character:Raz item:Gun how:DX, 2d pi, bullet, RoF 10
    """)
    out = await table.play("/attack character:Raz weapon:Gun target:Bo mode:full auto")
    assert "Choose a burst of up to 10, as in mode:10 shots" in out


@pytest.mark.parametrize(
    "death",
    ["/damage target:Thug amount:900", "/character set character:Thug field:wounds value:3"],
)
async def test_a_hold_ends_when_its_victim_dies(table, death):
    await line_up(table, "Ash", "Thug", "Brute")
    await table.play("as ann\n/defence ask\ndice 2 2 3 5 5 5\n/action name:Grapple target:Thug")
    assert (await character(table, "Thug")).held_by
    assert "Dead" in await table.play(f"as gm\n{death}")
    assert not (await character(table, "Thug")).effects
    assert "retreat" in str(await table.play("dice 2 2 3\n/attack target:Ash")).lower()


async def test_a_blow_out_of_reach_names_the_manoeuvres_that_move_further(table):
    await table.play(
        """/setup system:gurps
        as ann
        /character create name:Otto template:Brute
        as gm
        /init start
        /init join character:party
        /init add name:Thug template:Average at:3 yards
        /init begin surprised:NPCs
        as ann"""
    )
    assert "mode:All-Out Determined allows half" in await table.play("/attack target:Thug")
    out = await table.play("dice 6 5 5\n/attack target:Thug mode:All-Out Determined")
    assert "misses **Thug**" in out.public


async def test_a_grapple_from_afar_gives_advice_that_can_be_followed(table):
    await line_up(table, "Ash", "Thug")
    out = await table.play("/init set name:Thug at:9 yards\n/action name:Grapple target:Thug")
    assert "Close in with /move first." in out and "give range" not in out


@pytest.mark.parametrize(
    ("options", "left"), [("mode:10", 20), ("mode:x3", 27), ("modifier:-20", 30)]
)
async def test_a_gurps_attack_spends_the_shots_that_it_fires(table, options, left):
    await line_up(table, "Ash", "Orc")
    await table.play(f"/character set character:Ash field:Weapon value:{RIFLE}")
    out = await table.play(f"as ann\ndice 6 6 5\n/attack target:Orc weapon:Rifle {options}")
    assert f"{left} shots left" in out


async def test_a_hidden_npcs_grapple_is_called_one(table):
    await line_up(table, "Thug", "Ash")
    await table.play("/init set name:Thug hidden:True")
    out = await table.play("dice 1 1 1\n/action name:Grapple target:Ash character:Thug")
    assert "grappled, held in" in out.public and "Thug" not in out.public
    assert "grappled, held in" in await table.play("as ann\n/log")


@pytest.mark.parametrize(("damage", "cut_short"), [("2d+200", True), ("2d-10", False)])
async def test_a_burst_that_kills_early_says_why_it_rolls_no_more(table, damage, cut_short):
    await line_up(table, "Ash", "Thug")
    await table.play(f"/character set character:Ash field:weapon value:Gun, 16, {damage} pi, RoF 3")
    out = await table.play(
        "as ann\ndice 1 1 1 1 1 1 1 1 1\n/attack target:Thug weapon:Gun mode:3 shots"
    )
    assert "3 of 3 shots" in out and ("No more damage is rolled" in out) == cut_short


@pytest.mark.parametrize("hidden", [False, True])
async def test_odds_out_of_turn_count_a_hold(table, hidden):
    await table.play(f"""
        /setup system:gurps
        as ann
        /character create name:Ash template:Guard
        as gm
        /init start
        /init join character:Ash
        /init add name:Lurker hidden:{hidden} figures:DX 15, speed 8
        /init add name:Orc figures:speed 7
        /init begin
        dice 3 3 3 6 5 5
        /action name:Grapple target:Ash
    """)
    # Skill 13, -4 for the hold and -1 for PD: 56 of 216 throws are 8 or less.
    assert "defend: **25.9%**" in await table.play("as ann\n/odds dice:attack target:Orc")


async def test_a_second_blow_offers_no_second_retreat(table):
    await line_up(table, "Thug", "Ash")
    await table.play("as ann\n/defence ask\nas gm")
    await table.play("dice 2 2 3\n/attack target:Ash mode:All-Out Double")
    out = await table.play("as ann\ndice 3 3 3 2 2 3\npress Retreat and dodge")
    # Dodge 9 keeps its +3: 160 of 216 throws are 12 or less.
    assert "[Dodge (74.1%)]" in out
    out = await table.play("dice 3 3 3\npress Dodge")
    assert "+3 retreat" in out and "**Ash** dodges" in out


async def test_a_hidden_npcs_aimed_hit_names_its_place_once(table):
    await line_up(table, "Thug", "Ash")
    await table.play("/init set name:Thug hidden:True")
    out = await table.play("dice 1 1 1 2 2 2\n/attack target:Ash character:Thug mode:left leg")
    assert "in the left leg" in out.public and "at the left leg" not in out.public
    details = await table.play("press Details")
    assert "at the left leg" in details and "in the left leg" not in details


@pytest.mark.parametrize("command", ["/map place", "/init set"])
async def test_a_hold_ends_as_soon_as_the_holder_is_placed_out_of_reach(table, command):
    await line_up(table, "Thug", "Ash")
    await table.play("/map new\n/init set name:Ash at:A1\n/init set name:Thug at:B1")
    await table.play("dice 2 2 3 1 1 1\n/action name:Grapple target:Ash modifier:unaware")
    assert "no longer held" not in await table.play(f"{command} Thug at:A2")
    assert "**Ash** is no longer held" in await table.play(f"{command} Thug at:J9")


async def test_only_the_gm_is_told_whether_an_npc_retreats(table):
    await line_up(table, "Thug", "Ash")
    out = await table.play("/action name:Retreat character:Thug")
    assert "**Thug** retreats" in out and "retreats" not in out.public
    assert "**Ash** retreats" in (await table.play("as ann\n/action name:Retreat")).public


async def test_a_second_blow_takes_the_hand_that_the_first_left_sound(table):
    await line_up(table, "Thug", "Ash")
    await table.play("/character set character:Thug field:damage value:1d+9 cr")
    await table.play("dice" + " 1 2 2 1" * 4)
    out = await table.play("/attack target:Ash mode:All-Out Double modifier:+9, hand, unaware")
    assert "right hand crippled" in out and "left hand crippled" in out


@pytest.mark.parametrize(
    ("dice", "told"), [("5 5 5", "with a grapple"), ("2 2 3 1 1 2", "**Thug**'s grapple")]
)
async def test_a_summary_of_orders_names_a_grapple_that_fails(table, dice, told):
    await line_up(table, "Thug", "Ash")
    await table.play("/character set character:Thug field:DX value:10")
    await table.play("as ann\n/defence auto\n/orders actions:pass\nas gm")
    out = await table.play(f"dice {dice}\n/orders actions:grapple on Ash")
    assert told in out.public
