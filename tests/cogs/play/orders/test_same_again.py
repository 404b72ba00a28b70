"""Same again gives the last orders once more."""

import pytest

from tests.cogs.games import character, fight, line_up, make_party, set_option
from tests.cogs.play.reading import ids, last_targets
from tests.cogs.play.scenes import burst


@pytest.mark.parametrize("gun", ["Rifle, Assault", "Shotgun, Fully Automatic"])
async def test_same_again_fires_on_the_same_foes(table, gun):
    await burst(table, gun)
    out = await table.play("press Same again")
    assert "attack **Thug 1** and **Thug 2**" in out
    assert await last_targets(table) == await ids(table, "Thug 1", "Thug 2")


async def test_same_again_goes_on_against_those_who_are_left(table):
    await burst(table, at="Thug 1-3")
    await table.play("as gm\n/damage target:Thug 1 amount:5000\nas ann\npress Same again")
    assert await last_targets(table) == await ids(table, "Thug 2", "Thug 3")


async def test_same_again_keeps_a_double_attack_on_two_foes(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play("""
        /init start
        /init join character:Ash
        /init add name:Thug count:2
        /init begin
        /init set name:Ash initiative:99
        as ann
        dice 6 6 5 6 6 5
        /attack target:Thug 1, Thug 2 mode:double
    """)
    assert "attack **Thug 1** and **Thug 2**" in await table.play("press Same again")


async def test_same_again_repeats_orders_that_ran_out_and_survives_an_undo(table):
    await line_up(table, "Goblin", "Ash", "Orc")
    await table.play("as ann\n/orders target:Orc weapon:Punch modifier:+2")
    await table.play("as gm\ndice 6 6 4\n/orders actions:pass\n/effect target:Orc name:Hex")
    out = await table.play("as ann\npress Same again")
    assert "Round 2: attack **Orc** (Punch)" in out and not out.public
    assert "Undone" in await table.play("as gm\n/undo")
    orders = (await fight(table)).combatants[(await character(table, "Ash")).id].orders
    assert orders.round == 2 and not orders.then.modifier


async def test_same_again_and_status_say_what_is_done_of_a_list_under_way(table):
    await line_up(table, "Goblin", "Ash")
    await table.play("/init next\nas ann\n/orders actions:kneel, attack")
    out = await table.play("press Same again")
    assert "Round 2: attack the first foe standing with every turn; done already: kneel" in out
    assert "done already: kneel" in await table.play("/status")
    assert "done already" not in await table.play("/orders actions:kneel, attack")


async def test_same_again_goes_on_with_a_list_that_the_round_had_no_room_for(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("as ann\n/orders actions:evaluate on Goblin, attack")
    for _ in range(2):
        assert "done already: evaluate" in await table.play("press Same again")
    out = await table.play("as gm\ndice 6 5 4\n/orders actions:pass")
    assert "**Ash** misses **Goblin**" in out and "evaluates" not in out


async def test_same_again_begins_a_finished_list_anew(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("as ann\n/orders actions:evaluate on Goblin")
    assert "Round 2: evaluate on **Goblin**" in await table.play("press Same again")


async def ann_plays_both(table, *order):
    """Ash stays her active character."""
    await line_up(table, *order)
    await table.play("/character give character:Bram player:ann\nas ann")


async def test_same_again_serves_whichever_of_a_players_characters_is_up(table):
    await ann_plays_both(table, "Bram", "Goblin", "Ash")
    out = await table.play("in dm\n/status\ndice 6 5 4\npress Same again")
    assert "**Bram** misses **Goblin**" in out.public


async def test_the_buttons_pass_over_an_active_character_who_is_dead(table):
    await ann_plays_both(table, "Goblin", "Bram", "Ash")
    await table.play("as gm\n/damage target:Ash amount:500\nas ann")
    assert "Orders for Bram" in await table.play("press Orders")


async def test_the_buttons_go_on_to_a_character_who_has_no_orders(table):
    await ann_plays_both(table, "Goblin", "Bram", "Ash")
    assert "**Ash**" in await table.play("press Same again")
    assert "**Bram**" in await table.play("press Same again")


async def test_an_open_form_stays_with_its_character_when_the_turn_moves_on(table):
    await ann_plays_both(table, "Bram", "Ash", "Goblin")
    assert "Orders for Bram" in await table.play("press Orders")
    await table.play("as gm\n/init next\nas ann\nfill actions:kneel")
    now = await fight(table)
    ash, bram = (now.combatants[who].orders for who in await ids(table, "Ash", "Bram"))
    assert bram and not ash


async def test_same_again_does_not_name_a_fallen_foe_in_its_list(table):
    await line_up(table, "Ash", "Goblin", "Orc")
    await table.play("as ann\n/orders actions:evaluate on Goblin, attack Goblin")
    await table.play("as gm\ndice 6 6 4\n/init next\n/init next\n/init next")
    await table.play("/damage target:Goblin amount:500\n/init next")
    out = await table.play("as ann\npress Same again")
    assert "on **Goblin**" not in out and "attack **Goblin**" not in out
    assert "evaluates **Orc**" in out.public


async def test_a_list_that_was_only_for_a_fallen_foe_is_not_given_again(table):
    await line_up(table, "Bram", "Ash", "Orc", "Imp")
    await table.play("as ann\n/orders target:only Orc actions:attack, pass")
    out = await table.play("as gm\n/damage target:Orc amount:900\nas ann\npress Same again")
    assert "only for a target who is down" in out


@pytest.mark.parametrize("lurker", [False, True])
async def test_it_does_not_play_on_in_a_fight_that_looks_won(table, lurker):
    await line_up(table, "Ash", "Goblin")
    await set_option(table, "ahead", "on")
    if lurker:
        await table.play("/init add name:Lurker hidden:True\n/init set name:Lurker initiative:1")
    await table.play("/orders actions:pass repeat:True\nas ann\n/orders actions:pass repeat:True")
    out = await table.play("as gm\n/damage target:Goblin amount:900")
    assert "**Round 2** is waiting for the GM" in out and "**Same again**" not in out
    out = await table.play("as ann\npress Same again")
    assert "your repeating orders wait for the GM" in out and not out.public
    assert "**Ash** passes" in await table.play("/orders actions:pass")
