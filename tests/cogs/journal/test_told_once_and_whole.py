"""Summaries, /status and the story tell each thing once, and say what their sums leave out."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, line_up, muster

BARRY = "as ann\n/character create name:Barry template:Warrior\nas gm"
BEGIN = """
    /init start
    /init join character:party
    /init add name:Goblin figures:hp 100
    /init begin
"""
ALL_PASS = "/orders character:NPCs actions:pass\n/orders character:Barry actions:pass"
PARTIAL = "not counted here"


async def story(table):
    out = await table.play("as bob\n/log export:True")
    return "".join(content.decode() for content in out.files.values())


async def test_coming_round_in_a_rest_is_told_once(table):
    await table.play(f"{BARRY}\n/damage target:Barry amount:1 type:knockout")
    await table.play("/rest hours:1 character:Barry")
    told = await story(table)
    assert told.count("**Barry** comes round.") == 1 and "can act again" not in told
    own = (await table.play("as ann\n/status")).text
    assert own.count("comes round") + own.count("can act again") == 1


async def test_coming_round_among_orders_is_told_once(table):
    await table.play(f"{BARRY}\n/damage target:Barry amount:1 type:knockout\n{BEGIN}")
    await table.play("/orders character:NPCs actions:pass repeat:True")
    # A minute is twelve Rounds.
    await table.play("/init next\n" * 11)
    told = await story(table)
    assert told.count("**Barry** comes round.") == 1 and "can act again" not in told


@pytest.mark.parametrize("line", ["/heal target:Ash", "/rest hours:12 character:Ash"])
async def test_waking_in_gurps_is_told_once(table, line):
    await table.play("/setup system:gurps\nas ann\n/character create name:Ash template:Guard")
    await table.play("as gm\ndice 5 5 6 5 5 6 5 5 6\n/damage target:Ash amount:11")
    assert (await character(table, "Ash")).unconscious
    await table.play(line)
    told = await story(table)
    assert told.count("**Ash** wakes") == 1 and "can act again" not in told


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_return_to_life_is_told_once(table, system):
    await muster(table, system, {"ann": "Ash"})
    await table.play("/damage target:Ash amount:900\n/heal target:Ash")
    told = await story(table)
    assert told.count("brought back to life") == 1 and "alive again" not in told


async def test_a_round_of_orders_tells_of_bleeding_and_the_health_that_it_leaves(table):
    await table.play(f"{BARRY}\ndice 10 10 10\n/damage target:Barry amount:90\n{BEGIN}")
    before = (await character(table, "Barry")).wounds
    assert before.bleeding
    out = await table.play(ALL_PASS)
    lost = (await character(table, "Barry")).wounds.damage - before.damage
    assert lost and f"**Barry** takes **{lost}** bleeding damage" in out.public
    assert f"Health {174 - 90 - lost}/174" in out.public.split("is up")[0]
    assert f"**Barry** takes **{lost}** bleeding damage" in await story(table)
    own = await table.play("as ann\n/status")
    assert f"takes {lost} damage from bleeding" in own and "bleeding damage" not in own


async def test_a_hidden_npc_bleeds_unseen(table):
    await table.play(f"{BARRY}\n{BEGIN}\n/init add name:Lurker hidden:True figures:hp 174")
    await table.play("dice 10 10 10\n/damage target:Lurker amount:100")
    assert (await character(table, "Lurker")).wounds.bleeding
    out = await table.play(f"{ALL_PASS}\n")
    assert "Round 2" in out.public and "bleed" not in out.public + await story(table)


async def test_a_round_of_orders_tells_of_regeneration(table):
    await table.play(f"{BARRY}\n/damage target:Barry amount:20\n{BEGIN}")
    await table.play("/character set character:Barry field:Regeneration value:3")
    out = await table.play(ALL_PASS)
    healed = 20 - (await character(table, "Barry")).wounds.damage
    assert healed and f"**Barry** heals **{healed}** by regeneration" in out.public


async def strike(table, who):
    """The Thug fails to defend, and takes one wound at the least."""
    out = await table.play(f"as {who}\ndice 3 3 3 5 5 5 4 1 1 1\n/attack target:Thug")
    assert "hits **Thug**" in out
    return out


async def two_blows_to_kill(table):
    await line_up(table, "Ash", "Bram", "Thug")
    await table.play("/init set name:Thug figures:HT 9, DR 0, dodge 8")
    await strike(table, "ann")


async def test_a_sum_in_status_counts_the_readers_own_attack_on_that_foe(table):
    await two_blows_to_kill(table)
    assert "Dead" in await strike(table, "bob")
    out = await table.play("as ann\n/status")
    assert "**Ash** and **Bram** kill **Thug** with 2 hits" in out and PARTIAL not in out


async def test_status_says_that_its_sums_leave_out_what_came_before_the_last_look(table):
    await two_blows_to_kill(table)
    await table.play("/status")
    await strike(table, "bob")
    out = await table.play("as ann\n/status")
    assert "with one hit" in out and f"Earlier hits and damage are {PARTIAL}" in out
    await table.play("as gm\n/damage target:Ash amount:3")
    assert "Only since you last looked" in await table.play("as ann\n/status")


@pytest.mark.parametrize(
    ("place", "end"), [("table", "/init end"), ("side", ""), ("side", "/init end")]
)
@pytest.mark.parametrize("looked_during", [False, True])
async def test_status_calls_its_sums_partial_only_if_they_start_within_a_fight(
    table, place, end, looked_during
):
    blow = f"as gm\nin {place}\ndice 3 3 3 6 6 6 1 1 1 1\n/attack character:Thug target:Ash"
    look = "as ann\nin table\n/status"
    await table.play(f"""
        /setup system:gurps
        as ann
        /character create name:Ash template:Average
        /status
        as gm
        in {place}
        /init start
        /init join character:party
        /init add name:Thug figures:speed 9, attack 12, damage 1d cr
        /init begin
    """)
    if looked_during:
        await table.play(f"{blow}\n/init next\n{look}")
    await table.play(f"{blow}\n{end}")
    out = await table.play(look)
    assert "**Thug** hits" in out
    assert (PARTIAL in out) == ("Only since" in out) == looked_during


async def test_details_of_a_round_do_not_end_by_repeating_a_bar(table):
    await line_up(table, "Ash", "Bram", "Thug")
    await table.play("""
        as gm
        /orders character:Thug actions:pass
        /orders character:Bram actions:pass
        dice 3 3 3 5 5 5 4 1 1 1
        /orders character:Ash actions:attack Thug
    """)
    out = await table.play("press Details")
    assert "hits **Thug**" in out and out.text.count("**Thug** ▰") == 1
