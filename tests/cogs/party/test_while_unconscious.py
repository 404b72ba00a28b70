"""Someone who is out cold handles no gear, unless the GM does it for them."""

import pytest

from rules.core.combat.turns import can_act
from tests.cogs.games import character, make_party, muster, stored
from tests.cogs.party.holdings import MONEY, WEAPON, every_system, held_by, refused

KNOCK_OUT = {
    "paraspace": "/damage target:Ash amount:5 type:knockout",
    "imperium": "/damage target:Ash amount:5000 type:mental",
    "gurps": "/character set character:Ash field:unconscious value:yes",
}


@every_system
async def test_an_unconscious_character_cannot_shop_or_part_with_things(table, system):
    await make_party(table, system, {"ann": "Ash"})
    for item in ("Idol how:custom", f"100 {MONEY[system]}"):
        await table.play(f"/gear add character:Ash item:{item}")
    await table.play(KNOCK_OUT[system])
    assert not can_act((await stored(table)).scene(), await character(table, "Ash"))
    for line in ("buy item:Zither price:1", "drop item:Idol", "sell item:Idol", "equip item:Idol"):
        await refused(table, f"as ann\n/gear {line}", "Ash cannot act")
    await table.play("as gm\n/gear drop character:Ash item:Idol")
    assert "Idol" not in await held_by(table, "Ash")


@every_system
@pytest.mark.parametrize("start", ["/init end", "/init begin"])
async def test_a_gm_can_disarm_and_arm_someone_who_is_out_cold(table, system, start):
    await muster(table, system, {"ann": "Ash", "bob": "Bram"})
    await table.play(f"/homebrew item name:Dawn like:{WEAPON[system]}")
    await table.play(f"/gear add character:Ash item:Dawn\n{start}\n{KNOCK_OUT[system]}")
    in_use = "suggest /gear stow character:Ash item:"
    for name in (await table.play(in_use)).values:
        assert (await table.play(f"/gear stow character:Ash item:{name}")).public
    assert not (await table.play(in_use)).values
    await table.play("/gear equip character:Ash item:Dawn")
    assert (await table.play(in_use)).values == ["Dawn"]
