"""A prompt tries out what it offers, and a hidden NPC in the way makes no difference to it."""

from tests.cogs.games import make_party


async def test_first_aid_is_offered_across_a_hidden_npc(table):
    await make_party(table, "paraspace", {"ann": "Ash", "bob": "Bram"})
    await table.play("""
        /map new size:12x4
        /map draw what:wall at:A2:L2
        /init join character:Ash at:A1
        /init join character:Bram at:C1
        /init add name:Lurker hidden:true at:B1
        /damage target:Bram amount:20
        /init begin
        /init set name:Ash initiative:100
        /init next
    """)
    out = await table.play("as ann\n/init show")
    assert "First aid" in out.buttons and "Lurker" not in out
