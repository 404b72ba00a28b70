"""In a run of orders, a chance of Luck ends with its own exchange and not with the others."""

import pytest

from tests.cogs.games import ORCS, character, documents, line_up, order_of_play


async def run_of_orders(table, initiative="1 8 8 9 10", dice="1 10 4 1 1 1", bandit_first=False):
    """The Goblin attacks Wren and the Bandit hits Zev. Whoever is next attacks the Goblin."""
    first, second = "Goblin target:Wren", "Bandit target:Zev"
    if bandit_first:
        first, second = second, first
    run = await table.play(f"""
        as dan
        /character create name:Zev template:Sorcerer
        as bob
        /character create name:Wren template:Scout
        as cat
        /character create name:Odile template:Cleric
        as gm
        /character set character:Wren field:LCK value:3
        /init start
        /init join character:party
        /init add template:Bandit figures:hit 14, damage 40
        /init add template:Goblin
        dice {initiative}
        /init begin
        /orders character:{second}
        dice {dice}
        /orders character:{first}
    """)
    # Another attack by the Bandit would end Zev's chance.
    await table.play("/orders character:Bandit cancel:True")
    await table.play(f"as {run.pinged[0]}\ndice 1 10\n/attack target:Goblin")
    return run


async def test_luck_stays_open_when_only_others_in_the_run_have_acted(table):
    await run_of_orders(table)
    others = [await character(table, name) for name in ("Wren", "Goblin")]
    before = await documents(table)
    assert "You can still spend a point of Luck" in await table.play("as dan\n/status")
    out = await table.play("press Luck\npress Zev: raise parry")
    assert "**Zev** spent a point of Luck on the parry" in out
    assert "What has happened to others since still stands." in out
    assert [await character(table, name) for name in ("Wren", "Goblin")] == others
    assert (await order_of_play(table)).count("Wren") == 3
    await table.play("as gm\n/undo")
    assert await documents(table) == before


async def test_an_exchange_that_has_closed_stays_closed_through_anothers_luck(table):
    run = await run_of_orders(table, dice="8 1 4 1 1 1")
    assert "**Goblin** hits **Wren**" in run
    late = "too late for Luck: those involved have acted"
    assert late in await table.press("Luck", on=run, who="bob")
    again = await table.play("as dan\n/status\npress Luck\npress Zev: raise parry")
    assert late in await table.press("Luck", on=again, who="bob")
    assert "point of Luck to change" not in await table.play("as bob\n/status")


async def test_luck_cannot_take_back_an_action_of_someone_who_has_moved_on(table):
    """Zev's Action lay between the two attacks, so saving him would stop the run there."""
    run = await run_of_orders(table, "10 1 1 10 5", "2 4 1 1 1 10", bandit_first=True)
    before = await documents(table)
    await table.press("Luck", on=run, who="dan")
    out = await table.play("as dan\npress Zev: raise parry")
    assert "would change another Action in that run of orders" in out
    assert await documents(table) == before


@pytest.mark.parametrize(
    ("deed", "closes"),
    [
        ("/move to:Wren", True),
        ("/orders target:Wren actions:move to Wren, pass, pass", True),
        ("/init next", False),
        ("/init hold", False),
    ],
)
async def test_luck_ends_when_the_opponent_moves_but_not_when_they_pass(table, deed, closes):
    hit = await table.play("""
        as dan
        /character create name:Zev template:Sorcerer
        as bob
        /character create name:Wren template:Scout
        as gm
        /map new size:8x3
        /init join character:Zev at:A1
        /init join character:Wren at:H1
        /init add name:Thug figures:hit 15, damage 50 at:B1
        dice 1 1 10
        /init begin
        dice 5 5 5 5
        /attack target:Zev
    """)
    offer = "You can still spend a point of Luck"
    assert offer in await table.play("as bob\n/init next\nas dan\n/status")
    assert (await order_of_play(table))[0] == "Thug"
    assert ("**Thug** moves" in await table.play(f"as gm\n{deed}")) == closes
    assert (offer in await table.play("as dan\n/status")) != closes
    if closes:
        assert "too late for Luck" in await table.press("Luck", on=hit, who="dan")
        assert offer in await table.play("as gm\n/undo\nas dan\n/status")


@pytest.mark.parametrize(
    ("deed", "closes"),
    [
        ("/map door", True),
        ("/orders actions:move towards Wren, pass, pass, pass", True),
        ("/orders actions:pass", False),
    ],
)
async def test_luck_ends_when_the_opponent_opens_a_door_by_hand_or_on_orders(table, deed, closes):
    hit = await table.play("""
        as dan
        /character create name:Zev template:Sorcerer
        as bob
        /character create name:Wren template:Scout
        as gm
        /map new size:8x3
        /map draw what:wall at:C1:C3
        /map draw what:door at:C1
        /init join character:Zev at:A1
        /init join character:Wren at:H1
        /init add name:Thug figures:hit 15, damage 50 at:B1
        dice 1 1 10
        /init begin
        dice 5 5 5 5
        /attack target:Zev
    """)
    offer = "You can still spend a point of Luck"
    assert offer in await table.play("as bob\n/init next\nas dan\n/status")
    assert ("opens the door" in await table.play(f"as gm\n{deed}")) == closes
    assert (offer in await table.play("as dan\n/status")) != closes
    if closes:
        assert "too late for Luck" in await table.press("Luck", on=hit, who="dan")
        assert offer in await table.play("as gm\n/undo\nas dan\n/status")
        assert offer not in await table.play("as gm\n/redo\nas dan\n/status")


async def test_a_replayed_run_does_not_claim_that_its_first_line_is_the_roll(table):
    await line_up(table, "Bram", "Ash", "Orc")
    await table.play("as ann\n/orders\nas bob\n/orders actions:pass")
    assert "on **Orc**, among these turns:" in await table.play("as gm\n/correct modifier:-1")


async def test_luck_leaves_a_random_target_as_it_was(table):
    await table.play(ORCS.replace("Warrior", "Sorcerer") + "as ann")
    await table.play("/init show")
    out = await table.play("dice 2 7 5\n/orders target:random actions:attack, pass")
    assert "**Orc 2**" in out.public and "Luck" in out.buttons
    out = await table.play("dice 1\npress Luck\npress Barry: raise strike")
    assert "spent a point of Luck" in out and "**Orc 2**" in out.public


@pytest.mark.parametrize(
    "replay", ["as dan\npress Luck\ndice 1\npress Zev: lower", "as gm\n/correct modifier:-1"]
)
@pytest.mark.parametrize("since", ["/status", "/orders target:Ogre", "/orders cancel:True"])
async def test_a_replay_tells_of_a_pause_only_if_those_orders_still_stand(table, since, replay):
    out = await table.play("""
        as dan
        /character create name:Zev template:Sorcerer
        as cat
        /character create name:Odile template:Cleric
        as gm
        /init start
        /init join character:party
        /init add template:Ogre
        /damage target:Zev amount:31
        dice 1 1 10 10
        /init begin
        as cat
        /orders condition:pause if an ally is down
        as dan
        /orders luck:True
        as gm
        dice 6 3
        /orders target:Zev
    """)
    paused = "**Odile**'s orders have paused."
    assert paused in out
    out = await table.play(f"as cat\n{since}\n{replay}")
    (result,) = [
        part for part in out.output.split("── ") if "Ogre**'s strike:" in part or "✎" in part
    ]
    assert (paused in result) == (since == "/status")


async def test_luck_stays_open_when_a_friends_orders_move_them_towards_the_opponent(table):
    hit = await table.play("""
        as bob
        /character create name:Zed template:Sorcerer
        as ann
        /character create name:Brand template:Warrior
        as gm
        /init start
        /init join character:party
        /init add name:Archer template:Bandit figures:weapon Long Bow at:30 m
        dice 1 3 10 1
        /init begin
        /orders character:Brand target:Archer
        dice 10 6
        /attack target:Zed modifier:+10
    """)
    assert "**Brand** moves towards **Archer**" in hit and "[Luck]" in hit
    out = await table.play("as bob\npress Luck")
    assert "**Zed** spent a point of Luck" in out and "26 m away" in out


async def test_luck_wins_back_an_action_in_a_round_that_its_run_of_orders_ended(table):
    hit = await table.play("""
        as ann
        /character create name:Zev template:Sorcerer
        as bob
        /character create name:Wick template:Scout
        as gm
        /init start
        /init join character:party
        /init add template:Orc count:2
        dice 1 2 10 9
        /init begin
        /orders character:Zev actions:pass
        /orders character:Wick actions:pass
        /orders character:Orc 2 actions:pass
        dice 8 3 1 10 5 1
        /orders character:Orc 1 actions:attack Zev, pass
    """)
    assert "costing 1 Action" in hit and "**Round 2**" in hit
    await table.play("as bob\ndice 1 9\n/attack target:Orc 2")
    order = await order_of_play(table)
    out = await table.play("as ann\n/status\npress Luck\npress Zev: raise")
    assert "**Zev** spent a point of Luck on the parry" in out
    assert await order_of_play(table) == order


@pytest.mark.parametrize("since", ["/init end", "/init remove Odile"])
async def test_status_does_not_offer_luck_once_the_fight_cannot_be_played_again(table, since):
    await run_of_orders(table)
    assert "Luck" not in (await table.play(f"as gm\n{since}\nas dan\n/status")).buttons


async def test_a_chance_that_ended_within_the_run_is_explained(table):
    run = await run_of_orders(table)
    assert "In a run of orders, the chance ends" in await table.press("Luck", on=run, who="cat")
