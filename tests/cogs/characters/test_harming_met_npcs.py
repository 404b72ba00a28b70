"""Outside a fight, a player's power is no way round the GM's say over attacks on an NPC."""

import pytest

from tests.cogs.characters.test_met_npcs import INTRODUCE, shop

HARMFUL = [
    ("paraspace", "spell", "Bolt of Power, Lesser", "bolt"),
    ("paraspace", "spell", "Knockout", "Knockout"),
    ("paraspace", "spell", "Blinding Flash", "Blinding Flash"),
    ("paraspace", "spell", "Foible", "Foible"),
    ("gurps", "power", "Zap 15, 1 QP, 1d burn", "Zap"),
    ("gurps", "power", "Dread 15", "Dread"),
    ("imperium", "talents", "Psi-Blast", "Psi-Blast amount:1"),
    ("imperium", "talents", "Pyrokinesis", "Pyrokinesis amount:1"),
    ("imperium", "talents", "Telekinesis", "Telekinesis amount:1"),
    ("imperium", "talents", "Teleport", "Teleport amount:1"),
    ("imperium", "talents", "Animal Control", "Animal Control"),
]
HARMLESS = [
    ("paraspace", "spell", "Footprints", "Footprints"),
    ("paraspace", "spell", "Aided Defence, Basic", "Aided Defence"),
    ("gurps", "power", "Bless 15, 1 QP", "Bless"),
    ("imperium", "talents", "Telepathy", "Telepathy"),
]


async def caster(table, system, field, value):
    await shop(table, system, {"ann": "Ash"})
    await table.play(INTRODUCE)
    if system == "paraspace":
        await table.play("as ann\n/character create name:Zed template:Sorcerer\nas gm")
    name = "Zed" if system == "paraspace" else "Ash"
    await table.play(f"/character set character:{name} field:{field} value:{value}")
    return name


@pytest.mark.parametrize(("system", "field", "value", "power"), HARMFUL)
async def test_a_harmful_power_on_a_met_npc_takes_a_gm(table, system, field, value, power):
    name = await caster(table, system, field, value)
    cast = f"/cast power:{power} target:Marta character:{name}"
    out = await table.play(f"as ann\n{cast}")
    assert "ask the GM" in out and not out.public
    assert "ask the GM" not in await table.play(f"as gm\n{cast}")
    await table.play(f"/heal target:Marta\n/init start\n/init join character:{name}, Marta")
    assert "ask the GM" not in await table.play(f"/init begin\nas ann\n{cast}")


@pytest.mark.parametrize(("system", "field", "value", "power"), HARMLESS)
async def test_any_other_power_is_the_players_to_use(table, system, field, value, power):
    await caster(table, system, field, value)
    assert "Marta" in (await table.play(f"as ann\n/cast power:{power} target:Marta")).public


@pytest.mark.parametrize(
    ("field", "ability"),
    [
        ("Animal Totem (Spider)", "Spider Web"),
        ("Animal Totem (Spider)", "Spider Poison"),
        ("Smite Undead", "Smite Undead"),
    ],
)
async def test_a_special_ability_is_no_way_round(table, field, ability):
    await caster(table, "paraspace", field, "8")
    await table.play("/character set character:Marta field:nature value:undead")
    out = await table.play(f"as ann\n/cast power:{ability} target:Marta")
    assert "ask the GM" in out and not out.public


@pytest.mark.parametrize("care", ["First aid", "Continued care"])
async def test_treatment_that_can_only_harm_takes_a_gm(table, care):
    await caster(table, "paraspace", "Medical", "5")
    await table.play("/damage target:Marta amount:3")
    treat = f"/action name:{care} target:Marta character:Zed"
    out = await table.play(f"as ann\n{treat} modifier:-60")
    assert "ask the GM" in out and not out.public
    assert "Try anyway" in (await table.play(f"as gm\n{treat} modifier:-60")).buttons
    assert "heals" in (await table.play(f"as ann\ndice 9\n{treat} modifier:+9")).public


@pytest.mark.parametrize(
    ("system", "item", "told"),
    [("imperium", "Med-Kit", "will regain"), ("paraspace", "Potion of Heal Mild Wound", "heals")],
)
async def test_a_player_can_use_a_remedy_on_a_met_npc(table, system, item, told):
    await shop(table, system, {"ann": "Ash"})
    await table.play(f"{INTRODUCE}\n/damage target:Marta amount:3")
    await table.play(f"/gear add character:Ash item:{item}")
    out = await table.play(f"as ann\ndice 1\n/gear use item:{item} target:Marta")
    assert told in out.public


@pytest.mark.parametrize(
    ("system", "item"),
    [
        ("imperium", "Handcuffs"),
        ("paraspace", "Damaging Paste (25)"),
        ("paraspace", "Potion of Truth"),
    ],
)
async def test_a_harmful_item_on_a_met_npc_takes_a_gm(table, system, item):
    await shop(table, system, {"ann": "Ash"})
    await table.play(f"{INTRODUCE}\n/gear add character:Ash item:{item}")
    use = f"/gear use item:{item} target:Marta character:Ash"
    out = await table.play(f"as ann\n{use}")
    assert "counts as an attack" in out and not out.public
    assert "Marta" in (await table.play(f"as gm\n{use}")).public
