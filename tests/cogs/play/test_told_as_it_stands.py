"""Replies that must fit what has happened: an ambush's order, an undone replay, and advice."""

AMBUSH = """
    as ann
    /character create name:Brand template:Warrior
    as gm
    /init start
    /init join character:party
    /init add template:Wolf at:10
    /init begin surprised:players
    as ann
    /orders
    as gm
    dice 9 1 5 1 5 5 5 5 5 5 5 5
"""


async def test_a_summary_keeps_moves_on_their_own_side_of_the_end_of_a_surprise(table):
    await table.play(AMBUSH)
    before, after = (await table.play("/orders")).public.split("The surprise is over.")
    assert "**Wolf** moves" in before and "**Brand** moves" not in before
    assert "**Wolf** moves" not in after and "**Wolf** and" not in after


async def test_undoing_a_correction_says_that_the_run_stands_and_who_died(table):
    await table.play(f"{AMBUSH}\n/orders\n/correct modifier:-30 character:Brand")
    await table.play("dice" + " 2" * 40 + "\nchoose Brand: all 2 rolls")
    table.dice.faces.clear()
    undone = (await table.play("/undo")).public
    assert "stands again" in undone and "taken on orders" not in undone
    assert "**Wolf** ▱▱▱▱▱▱ Dead" in undone
    assert "**Wolf** ▱▱▱▱▱▱ Deadly wounds" in (await table.play("/redo")).public


async def test_lying_still_is_advised_only_for_a_patient_who_bleeds_and_is_awake(table):
    await table.play("""
        as cat
        /character create name:Kest template:Scout
        as gm
        dice 10
        /damage target:Kest amount:85
    """)
    aid = "as cat\n/action name:first aid character:Kest"
    assert "**Kest** can try to stop bleeding with `/action name:Lie still`" in await table.play(
        aid
    )
    await table.play("/character create name:Zed template:Sorcerer")
    await table.play("/gear use item:potion target:Kest")
    out = await table.play(f"{aid} modifier:-20")
    assert "A failure does damage" in out and "Lie still" not in out
