"""A summary puts a lost turn, a fall or a condition down only to what caused it."""

from tests.cogs.games import line_up, make_party, muster


async def test_a_turn_lost_to_an_earlier_stun_is_not_put_down_to_a_hit(table):
    await line_up(table, "Ash", "Thug", "Mook")
    await table.play("/character set character:Thug field:DR value:10")
    await table.play("/effect target:Thug name:Stunned\n/orders character:Mook actions:pass")
    out = await table.play("as ann\ndice 3 3 3 3 3 3 1 5 5 5\n/orders target:Thug")
    for told in (out, await table.play("as gm\n/status")):
        assert "hits **Thug**" in told and "costing" not in told
        assert "**Thug** loses the turn, and is still stunned" in told


async def test_what_an_attacker_does_next_is_not_put_down_to_their_hit(table):
    await make_party(table, "imperium", {"ann": "Ash", "bob": "Bram"})
    await table.play("/gear add item:Handcuffs character:Bram")
    await table.play("dice 20 99 5 5 5 5\n/attack Ash character:Bram modifier:+40")
    await table.play("/gear use item:Handcuffs target:Ash character:Bram")
    out = await table.play("as ann\n/status")
    hit = next(line for line in out.text.split("\n") if "hits **Ash**" in line)
    assert "Handcuffs" not in hit and "puts **Ash** in Handcuffs" in out


async def test_a_hit_that_stuns_still_costs_the_action(table):
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=0)
    await table.play("/init add name:Thug\n/init begin")
    await table.play("/init set name:Thug initiative:50\n/defence character:Ash standing:none")
    await table.play("dice 9 1 9\n/attack Ash modifier:+3 character:Thug")
    assert "costing 1 Action" in await table.play("as ann\n/status")


async def test_an_effect_that_ends_with_the_round_is_not_put_down_to_harm(table):
    await line_up(table, "Ash", "Mage")
    await table.play("""
        /character set character:Mage field:power value:Zap 15 IQ/H, 1 QP, 1d+4 burn, unresisted
        /effect target:Ash name:Hex modifier:-1 duration:1
        /init next
        dice 3 3 3 4
        /cast power:Zap target:Ash character:Mage
    """)
    out = await table.play("as ann\n/status")
    assert "from **Mage**'s Zap" in out and "no longer" not in out
