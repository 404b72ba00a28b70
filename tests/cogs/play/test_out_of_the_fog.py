"""An NPC that comes into sight during its own action is named for all that it then does."""

import pytest

from tests.cogs.play.on_a_map import TEMPLATES

NPCS = {"imperium": "Wolf Scout", "paraspace": "Warrior", "gurps": "Brute"}


async def lurking(table, system):
    """Orc 2 is in the fog just out of Barry's reach, and will be plain Orc once it is seen."""
    await table.play(f"""
        /setup system:{system}
        as ann
        /character create name:Barry template:{TEMPLATES[system]}
        as gm
        /map new size:8x4
        /map draw what:fog at:C1:H4
        /init join character:Barry at:A1
        /init add template:{NPCS[system]} name:Orc at:H4
        /init add template:{NPCS[system]} name:Orc at:C1
        /init begin
    """)


async def test_a_charge_on_orders_tells_its_damage_and_who_did_it(table):
    await table.play("""
        /setup system:imperium
        as ann
        /character create name:Fang template:Bison Security
        as gm
        /map new size:8x4
        /map draw what:fog at:F1:H4
        /init join character:Fang at:A1
        /init add template:Worg figures:strike 90 at:G1
        /init begin
        /init set name:Fang initiative:99
        as ann
        /orders actions:pass
        as gm
        dice 60 100 3 3 100 100
    """)
    ran = await table.play("/orders")
    status = await table.play("as ann\n/status")
    for text in (ran.public, status.text):
        assert "**Worg** hits **Fang** for" in text
        assert "no damage" not in text and "unseen" not in text


@pytest.mark.parametrize(
    ("system", "before", "deed"),
    [
        ("imperium", "", "/attack target:Barry weapon:knife"),
        ("imperium", "", "/attack target:Barry weapon:knife from:B2"),
        ("imperium", "", "/gear give item:knife to:Barry"),
        ("imperium", "/damage target:Barry amount:60", "/action name:Treat target:Barry"),
        (
            "imperium",
            "/gear add item:Handcuffs character:Orc 2",
            "/gear use item:Handcuffs target:Barry",
        ),
        ("imperium", "/effect target:Barry name:Knocked out", "/gear loot target:Barry"),
        ("paraspace", "", "/attack target:Barry"),
        ("paraspace", "", "/attack target:Barry from:B2"),
        ("paraspace", "/damage target:Barry amount:30", "/action name:First Aid target:Barry"),
        ("gurps", "", "/attack target:Barry"),
        ("gurps", "", "/attack target:Barry from:B2"),
        ("gurps", "", "/action name:Grapple target:Barry"),
        ("gurps", "", "/action name:Feint target:Barry"),
    ],
)
async def test_it_is_no_secret_once_it_has_appeared(table, system, before, deed):
    await lurking(table, system)
    await table.play(f"{before}\n/init set name:Orc 2 initiative:200")
    out = await table.play(f"{deed} character:Orc 2")
    # In the Imperium the others may act before its melee phase.
    for _ in range(3):
        out = out if "appears at" in out.public else await table.play("/init next")
    _, appeared, after = out.public.partition("appears at")
    said = after.partition("⚔")[0] + (await table.play("as ann\n/status")).text
    assert appeared and "**Orc**" in after.partition("⚔")[0]
    assert "unseen" not in said and "Orc 2" not in said
