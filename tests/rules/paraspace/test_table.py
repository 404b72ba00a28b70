"""ParaSpace through the real bot."""

ARCHETYPES = {"ann": "Cleric", "bob": "Scout", "cat": "Sorcerer", "dan": "Warrior"}


async def test_four_archetypes_fight_six_goblins_to_the_end(table):
    await table.play("/init start\n/init add template:Goblin count:6")
    for player, archetype in ARCHETYPES.items():
        await table.play(f"""
            as {player}
            /character create name:{archetype} template:{archetype}
            /init join
            /orders target:any repeat:true
        """)
    await table.play("as gm\n/orders character:Goblin target:any repeat:true\n/init begin")
    for _ in range(8):
        await table.play("/init next")
    out = await table.play("/init end")
    assert "NPCs: 6 of 6 down" in out


async def test_a_character_comes_back_from_its_file(table):
    await table.play("/character create name:Barry template:Cleric\n/damage target:Barry amount:30")
    before = await table.play("/sheet")
    (name,) = (await table.play("/character export")).files
    await table.play("/character delete character:Barry\npress Delete")
    await table.play(f"/character import file:{name}")
    assert "Health 102/132" in before and (await table.play("/sheet")).text == before.text
