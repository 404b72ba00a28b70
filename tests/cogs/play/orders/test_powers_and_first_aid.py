"""Orders that use a power, an item or first aid."""

import pytest

from tests.cogs.games import ORCS, character, fight, line_up, muster
from tests.cogs.play.scenes import FANG_AS_ANN, TEMPLATES, WREN_AND_BRUTE, against_a_dummy

CORNER = """
/setup system:{}
/character create name:Doc template:{}
{}
/map new size:14x5
/map draw what:wall at:C1:C2
/init join at:B2
/init add name:Guard at:{}
/init begin surprised:NPCs
/orders character:Guard actions:pass
"""
MEND = "/character set character:Ash field:power value:Mend 13, 1-3 QP, heals 2 per QP"


async def test_a_healer_treats_whichever_ally_falls(table):
    await table.play(f"{ORCS}as bob\n/orders condition:first aid on an ally if an ally is hurt")
    out = await table.play("as gm\n/damage target:Barry amount:40\nas ann\n/orders actions:pass")
    assert "to treat **Barry**" in out
    assert "starts first aid on **Barry**" in await table.play("as bob\npress Try anyway")


@pytest.mark.parametrize("system", ["paraspace", "imperium"])
async def test_first_aid_on_the_unhurt_is_skipped(table, system):
    await against_a_dummy(table, system, TEMPLATES[system])
    out = await table.play("as ann\n/orders actions:first aid, pass")
    assert "**Fang** skips a step" in out and "paused" not in out
    assert (await fight(table)).round == 2


async def test_first_aid_closes_with_the_patient_first(table):
    await muster(table, "paraspace", {"ann": "Ash", "bob": "Bram"}, goblins=1)
    await table.play("/map new size:12x4\n/map place who:Ash at:A1\n/map place who:Bram at:F1")
    await table.play("/damage target:Bram amount:5\n/init begin")
    await table.play("/orders character:Bram, Goblin actions:pass")
    out = await table.play("as ann\n/orders actions:bandage on Bram")
    assert "moves to D1" in out
    assert "starts first aid on **Bram**" in await table.play("press Try anyway")


async def test_orders_use_an_item_once_a_condition_is_met(table):
    potion = "Potion of Heal Light Wound"
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=1)
    await table.play(f"/gear add character:Ash item:{potion} quantity:2\n/init begin")
    await table.play("/damage target:Ash amount:20\n/orders actions:pass\nas ann")
    assert f"use {potion}" in (await table.play("suggest /orders actions:use")).values
    await table.play(f"/orders actions:pass repeat:true condition:use {potion} if hurt")
    await table.play("as gm" + "\n/orders actions:pass" * 2)
    assert (await character(table, "Ash")).belongings.items[potion] == 1
    assert (await fight(table)).round == 4


async def adept_surprises_a_foe(table):
    await table.play(
        """/setup system:gurps
        as ann
        /character create name:Zed template:Adept
        as gm
        /init start
        /init join character:party
        /init add template:Average name:Foe
        /init begin surprised:NPCs
        as ann"""
    )


@pytest.mark.parametrize("pick", ["nearest", "weakest"])
async def test_orders_cast_on_the_foe_that_they_choose(table, pick):
    await adept_surprises_a_foe(table)
    out = await table.play(f"/orders actions:cast Mind Lance on {pick}")
    assert f"cast Mind Lance on the {pick} foe" in out and "Mind Lance on **Foe**" in out


async def test_the_summary_tells_of_qp_beyond_a_fixed_cost(table):
    await adept_surprises_a_foe(table)
    out = await table.play("/orders actions:cast Mind Lance on Foe for 5")
    assert "Mind Lance needs only 2 QP, and **Zed** spent 5" in out.public


async def test_an_order_for_first_aid_that_is_skipped_points_to_treat(table):
    out = await table.play(f"""
        {FANG_AS_ANN}
        as gm
        /damage target:Fang amount:25
        /init start
        /init join character:party
        /init add name:Thug figures:speed 1
        /orders character:Fang actions:first aid on Fang, pass
        dice 10 1
        /init begin
    """)
    assert "no bleeding wound to bind. Other wounds need the Treat action" in out


@pytest.mark.parametrize(
    ("system", "template", "learning", "at", "casting"),
    [
        (
            "paraspace",
            "Sorcerer",
            "/character set field:spell value:Bolt of Power, Lesser",
            "H2",
            "Bolt of Power on Guard",
        ),
        (
            "imperium",
            "Fox Scout",
            "/character set field:talents value:Psi-Blast",
            "H2",
            "Psi-Blast on Guard for 5",
        ),
        ("gurps", "Adept", "", "H2", "Mind Lance on Guard"),
    ],
)
async def test_a_power_that_lacks_only_sight_stops_at_the_first_square_with_it(
    table, system, template, learning, at, casting
):
    await table.play(CORNER.format(system, template, learning, at))
    await table.play(f"/orders character:Doc actions:cast {casting}, pass")
    doc = await character(table, "Doc")
    assert (await fight(table)).combatants[doc.id].square.name in ("B3", "C3")


@pytest.mark.parametrize(("order", "casts"), [("", False), ("actions:cast Mind Lance", True)])
async def test_orders_use_a_power_only_if_they_name_it(table, order, casts):
    order += " on Brute" * casts
    out = await table.play(f"{WREN_AND_BRUTE}\n/init next\nas bob\ndice 6 6 4\n/orders {order}")
    assert ("Mind Lance" in out.public) == casts
    assert ("with Punch" in out.public) != casts


@pytest.mark.parametrize(
    "typed",
    ["Mend on Bram for 3", "Mend 3 QP on Bram", "Mend for 3 qp on Bram", "Mend on Bram 3qp"],
)
async def test_orders_can_give_a_powers_amount(table, typed):
    await line_up(table, "Ash", "Bram", "Thug")
    await table.play(f"{MEND}\n/character set character:Bram field:wounds value:2")
    out = await table.play(f"as ann\ndice 3 3 3\n/orders actions:cast {typed}")
    assert "heals 6 injury" in out and (await character(table, "Ash")).qp_spent == 3


async def test_healing_the_unhurt_is_skipped(table):
    await line_up(table, "Ash", "Thug")
    out = await table.play(f"{MEND}\nas ann\n/orders actions:cast Mend on Ash, kneel")
    assert "**Ash** skips a step. **Ash** is unhurt." in out and "**Ash** kneels" in out


async def test_a_healing_dose_that_would_do_nothing_is_skipped(table):
    await against_a_dummy(table, "paraspace", "Scout")
    await table.play("as gm\n/gear add item:Potion of Wound Patching character:Fang")
    out = await table.play("as ann\n/orders actions:use Potion of Wound Patching, pass")
    assert "**Fang** skips a step" in out and "The dose is kept" in out and "paused" not in out


async def test_the_range_in_orders_counts_for_a_power(table):
    await line_up(table, "Ash", "Thug")
    await table.play("/character set character:Ash field:power value:Dread 14\nas ann")
    out = await table.play("/orders actions:cast Dread on Thug range:10 yd")
    assert "Needs 10" in out and "-4 range" in out


ZED_KNOWS_KNOCKOUT = """
as bob
/character create name:Zed template:Sorcerer
/gear stow
as gm
/character set character:Zed field:spell value:Knockout
/init start
/init join character:Zed
/init add template:Goblin
"""


async def test_a_casting_is_under_way_until_its_last_action(table):
    await table.play(f"{ZED_KNOWS_KNOCKOUT}dice 10 10 1\n/init begin")
    await table.play("/init set name:Goblin initiative:10\n/init set name:Zed initiative:11")
    await table.play("as bob\n/orders actions:cast Knockout on Goblin, pass")
    out = await table.play("/status")
    assert "under way: cast Knockout" in out and "done already" not in out


async def test_a_knockout_that_rolls_no_damage_tells_of_none(table):
    await table.play(f"{ZED_KNOWS_KNOCKOUT}dice 10 1 1\n/init begin\n/orders actions:pass")
    # D100/3 is 0 on a 1.
    out = await table.play("as bob\ndice 10 1 1\n/orders actions:cast Knockout on Goblin, pass")
    assert "is knocked out" in out and "minutes" not in out and "takes" not in out


async def test_a_casting_and_its_knockout_say_what_leaves_the_hands(table):
    await table.play(f"""{ZED_KNOWS_KNOCKOUT}
        /gear add character:Zed item:Small Wooden Shield
        /gear equip character:Zed item:Small Wooden Shield
        /character create name:Brand template:Warrior
        /init join character:Brand
        dice 10 1 1
        /init begin
        /orders character:Goblin actions:pass
        /orders character:Brand actions:pass
    """)
    out = await table.play("as bob\ndice 10 1 1\n/orders actions:cast Knockout on Brand, pass")
    assert "**Zed** puts away Small Wooden Shield." in out
    assert "**Brand** drops Large Sword." in out


async def test_orders_skip_rousing_someone_who_is_awake(table):
    await table.play(ORCS)
    await table.play("as bob\n/orders actions:rouse Barry, pass")
    out = await table.play("as ann\n/orders actions:pass")
    assert "skips a step" in out and "is not unconscious" in out and "paused" not in out


async def test_a_pause_advises_a_command_whose_names_are_plain(table):
    await table.play(f"{ORCS}as gm\n/damage target:Barry amount:500")
    out = await table.play("as bob\n/orders actions:rouse Barry")
    assert "**Barry** is dead. Try /action name:Resuscitate target:Barry." in out
