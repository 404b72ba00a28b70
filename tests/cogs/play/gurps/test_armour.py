"""Armour that leaves the torso bare is reported where it protects."""

HELM = "DR 4, covers skull and face"
RAZ = "/setup system:gurps\n/character create name:Raz template:Average"


async def test_a_helmet_reports_the_dr_of_the_head(table):
    # The skull's bone adds 2.
    out = await table.play(f"{RAZ}\n/gear add item:Helm how:{HELM}")
    assert "DR is now 6 (skull), 4 (face)." in out
    assert "takes off Helm: DR is now 2 (skull), 0 (face)." in await table.play(
        "/gear remove item:Helm"
    )
    assert "No armour on" not in await table.play("/sheet")
    assert "puts on Helm: DR is now 6 (skull), 4 (face)." in await table.play(
        "/gear wear item:Helm"
    )
    assert "No armour on the torso" in await table.play("/sheet")


async def test_a_helmet_set_by_a_gm_is_not_said_to_give_nothing(table):
    out = await table.play(f"{RAZ}\n/character set field:armour value:Helm, {HELM}")
    assert "DR 6 (skull), 4 (face) in all" in out


async def test_the_builder_makes_a_helmet(table):
    await table.play(
        "/setup system:gurps\n/character create name:Raz\npress Gear\npress Own armour"
    )
    assert "Helm, DR 4 (skull, face)" in await table.play(
        "fill name:Helm dr:4, covers skull and face"
    )
    assert "DR is a whole number" in await table.play("press Own armour\nfill name:Hat dr:thick")


async def test_the_sheet_lists_locations_only_when_their_dr_differs(table):
    await table.play(f"{RAZ}\n/character set field:DR value:1")
    assert "DR by location" not in await table.play("/sheet\npress Combat")
    await table.play(f"/gear add item:Helm how:{HELM}")
    out = str(await table.play("/sheet\npress Combat")).replace("\xa0", " ")
    assert all(place in out for place in ("Skull 7", "Face 5", "Torso 1"))
