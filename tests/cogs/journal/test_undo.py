"""/undo takes back what the person means and says what that was; /redo puts it back."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, fight, line_up, make_party, muster
from tests.cogs.play.on_a_map import refused, set_up, square
from tests.cogs.play.scenes import ASH, BARRY, BRUTE_JOINS, RAZ, every_system, fight_with

KEST = "as bob\n/character create name:Kest template:Scout"


async def orders_of(table, name):
    return (await fight(table)).combatants[(await character(table, name)).id].orders


@pytest.mark.parametrize(
    "last",
    [
        "/character create name:Own",
        "/roll d20",
        "/roll d20 secret:gm",
        "/macro save name:zap dice:d6 personal:True",
        "in dm\n/macro save name:zap dice:d6\nin table\n/macro delete name:zap",
    ],
)
async def test_it_asks_before_passing_a_command_that_it_cannot_take_back(table, last):
    asked = await table.play(f"{KEST}\n{last}\n/undo")
    assert asked.private and "created **Kest**" in asked and "Kest" in await table.play("/sheet")
    assert "Undone" in (await table.press("Undo that", on=asked)).public
    assert "You have no" in await table.play("/sheet")


async def test_it_asks_after_a_post_was_edited(table):
    await table.play(f"{KEST}\n/say Helo\n/character rename name:Kestrel")
    asked = await table.play("press Edit\nfill text:Hello\n/undo")
    assert "Undo that" in asked.buttons and "Undone" not in asked


async def test_it_still_asks_after_a_restart_and_its_button_goes_stale(table):
    asked = await table.play(f"{KEST}\n/character create name:Own\nrestart\n/undo")
    await table.play("/character rename name:Kestrel")
    assert "no longer the latest" in await table.press("Undo that", on=asked)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize(
    "command",
    [
        "/damage amount:2 target",
        "/heal target",
        "/effect name:Wet target",
        "/xp award amount:5 character",
    ],
)
async def test_it_names_everyone_in_a_group(table, system, command):
    await make_party(table, system, {"ann": "Ash", "bob": "Bram"})
    await table.play(f"as gm\n/damage target:Ash, Bram amount:2\n{command}:Ash, Bram")
    for out in [await table.play("/undo"), await table.play("/redo")]:
        assert "**Ash**" in out.public and "**Bram**" in out.public


async def test_it_names_everyone_in_a_trade_for_the_party(table):
    await make_party(table, "imperium", {"ann": "Ash", "bob": "Bram", "cat": "Cole"})
    await table.play("as gm\n/gear add item:50c character:stash")
    for trade in [
        "add item:10c character:party",
        "give item:5c character:stash to:party",
        "give item:2c character:Ash to:party",
        "give item:1c character:party to:Cole",
    ]:
        for out in [await table.play(f"/gear {trade}\n/undo"), await table.play("/redo")]:
            said = out.public.partition("done: ")[2]
            assert [said.count(name) for name in ("Ash", "Bram", "Cole")] == [1, 1, 1]


async def test_it_names_no_hidden_member_of_a_group(table):
    await table.play(f"{KEST}\nas gm\n/init start\n/init add template:Orc")
    await table.play("/init add template:Orc name:Lurker hidden:True")
    await table.play("/damage target:Kest, Lurker, Orc amount:2")
    out = await table.play("/undo")
    assert "Also for **Orc**." in out.public and "Lurker" not in out.public


async def test_macros_come_back_before_an_earlier_purchase(table):
    await table.play(f"{KEST}\n/gear buy item:Dagger\n/macro save name:zap dice:2d6")
    bought = await character(table, "Kest")
    out = await table.play("/macro delete name:zap\n/undo")
    assert out.private and "Deleted the macro **zap**" in out
    assert "2d6" in await table.play("/macro list") and await character(table, "Kest") == bought
    assert "Dagger" in await table.play("as gm\n/undo")
    assert "2d6" in await table.play("as bob\n/macro list")


async def test_the_gm_takes_back_an_attack_and_later_orders_stay(table):
    await line_up(table, "Orc", "Ash", "Bram")
    before = await character(table, "Ash")
    await table.play("/defence standing:none character:Bram\ndice 3 3 3 6\n/attack target:Bram")
    await table.play("as bob\n/orders target:Orc\n/character set field:notes value:a spy")
    out = await table.play("as gm\n/undo")
    assert "Undone: **Orc**" in out.public and "Orc** is up" in out.public
    assert await orders_of(table, "Bram") and (await character(table, "Bram")).notes == "a spy"
    assert "▰▰▰▰▰▰ **Bram** • Unhurt" in await table.play("/init show")
    assert await character(table, "Ash") == before
    assert "Orders for" in await table.play("as bob\n/undo\n/undo")
    assert not await orders_of(table, "Bram")


async def test_orders_that_ran_are_kept_for_the_gm_to_run_again(table):
    await line_up(table, "Bram", "Orc")
    await table.play("as bob\ndice 6 6 5\n/orders target:Orc")
    out = await table.play("as gm\n/undo")
    assert "orders for **Bram** stay" in out.public and "bob" in out.pinged
    await table.play("/effect target:Orc name:Dazed")
    assert "**Bram** misses" in await table.play("dice 5 5 6\n/init next")


async def test_a_player_cannot_undo_orders_that_have_run(table):
    await line_up(table, "Orc", "Bram", "Ash")
    await table.play("as bob\n/orders target:Orc\nas gm\ndice 6 6 5\n/init next")
    assert "cannot be undone" in await table.play("as bob\n/undo")


@pytest.mark.parametrize("fighting", [True, False])
async def test_the_defender_hears_that_a_waiting_attack_is_undone(table, fighting):
    await line_up(table, "Ash", "Bram")
    await table.play("/defence standing:ask character:Bram" + "\n/init end" * (not fighting))
    asked = await table.play("as ann\ndice 3 3 3\n/attack target:Bram")
    if fighting:
        assert not (await table.play("as gm\n/init add name:Orc\n/undo")).pinged
    out = await table.play("as gm\n/undo")
    assert "**Ash** is about to hit **Bram**" in out.public and "bob" in out.pinged
    assert (await table.press("Dodge", on=asked, who="bob")).private


async def test_an_undone_award_can_be_made_again_and_an_undone_end_offers_none(table):
    await muster(table, "paraspace", {"ann": "Ash"})
    ended = await table.play("/init end")
    start = (await character(table, "Ash")).xp
    await table.play("press Award XP\nfill amount:50\n/undo\npress Award XP\nfill amount:70")
    assert (await character(table, "Ash")).xp == start + 70
    await table.play("/undo\n/undo")
    assert not (await table.press("Award XP", on=ended)).form


async def test_an_undone_answer_to_a_call_can_be_rolled_again(table):
    await table.play(f"{KEST}\nas gm\n/call skill:Notice\nas bob\npress Roll\nas gm\n/undo")
    assert "Notice" in (await table.play("as bob\npress Roll")).public


async def test_a_corrected_roll_stops_its_players_undo(table):
    await table.play(f"{KEST}\n/check skill:Notice\nas gm\n/correct modifier:2")
    assert "rolled dice" in await table.play("as bob\n/undo")


async def test_redo_goes_in_order_and_is_the_next_thing_undone(table):
    assert "no undo" in await table.play("/redo")
    await table.play(f"{KEST}\n/character rename name:Kit\n/character rename name:Kat")
    await table.play("/undo\n/undo")
    assert "no undo of yours" in await table.play("as ann\n/redo")
    assert "Redone: **Kest** is now called **Kit**" in await table.play("as bob\n/redo")
    await table.play("/macro save name:zap dice:d6\n/redo")
    assert "now called **Kat**" in await table.play("/undo")
    await table.play("/character rename name:Kot")
    assert "cannot be redone" in await table.play("/redo")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_only_a_gm_undoes_a_move_that_lifted_fog(table, system):
    await set_up(table, "fog at:C1:F5", system=system)
    await table.play("/move to:B1")
    assert "showed what was hidden, so only a GM" in await refused(table, "/undo")
    await table.play("as gm\n/undo")
    assert await square(table) == "A1"


async def test_a_player_undoes_a_move_that_showed_nothing(table):
    await set_up(table, "fog at:F1:G5")
    await table.play("/move to:B1\n/undo")
    assert await square(table) == "A1"


async def test_only_a_gm_undoes_walking_into_a_hidden_npc(table):
    await set_up(table, "/init add name:Lurker at:B1 hidden:yes")
    assert "runs into **Lurker**" in await table.play("/move to:C1")
    assert "only a GM" in await refused(table, "/undo")


async def test_an_undo_that_is_refused_says_what_it_was_of(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play("/init start\n/init join character:Ash\nas ann")
    out = await refused(table, "/undo")
    assert "created Ash" in out and "must leave the fight first" in out


@every_system
async def test_undo_asks_after_a_fight_elsewhere_was_ended(table, system):
    await fight_with(table, system, "/init add name:Orc")
    await table.play("in side\n/init start\n/init end channel:table")
    assert "Undo that" in (await table.play("/undo")).buttons


async def test_undoing_a_removal_names_it_and_not_the_attack_that_it_dropped(table):
    await fight_with(
        table, "paraspace", "/init add name:Orc", "/defence standing:ask character:Ash"
    )
    await table.play("/attack character:Orc target:Ash")
    assert "is dropped" in await table.play("/init remove name:Orc")
    assert "Undone: **Orc** leaves the fight." in await table.play("/undo")


async def test_undo_names_the_channel_that_is_in_its_way(table):
    await make_party(table, "gurps", ASH)
    out = await table.play("/xp award amount:1\nin side\n/xp award amount:2\nin table\n/undo")
    assert "a later change in #side is in the way" in out


async def test_the_menu_of_correct_does_not_stand_in_the_way_of_undo(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play(
        """as gm
        /init start
        /init join character:party
        /init add name:Rat count:2
        /init begin surprised:Players
        /orders character:NPCs"""
    )
    assert (await table.play("/correct modifier:+1")).choices
    assert "Undone" in await table.play("/undo")


async def test_undo_does_not_quote_that_the_gm_acted(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play("/character set character:Ash field:HT value:13")
    for command in ("/undo", "/redo"):
        out = await table.play(command)
        assert "HT 13" in out and "HT 13 -#" not in out


@pytest.mark.parametrize("secret", ["", "secret:me", "secret:gm"])
async def test_undo_stops_at_a_check(table, secret):
    out = await table.play(f"{BARRY}/check skill:Stealth {secret}\n/undo")
    assert "rolled dice" in out

    await table.play("as gm\n/undo")
    assert "Barry" in await table.play("/character list")


async def test_undo_names_the_blow_that_followed_a_draw(table):
    await table.play("""
        /character create name:Zed template:Sorcerer
        /gear stow item:staff
        /init start
        /init join
        /init add template:Goblin
        dice 10 1
        /init begin
        dice 9 1
        /attack target:Goblin weapon:Staff
    """)
    assert "**Zed** draws Staff. **Zed** hits **Goblin**" in await table.play("/undo")


@pytest.mark.parametrize("then", ["", "/correct modifier:+1"])
async def test_undo_and_redo_name_the_attack_that_followed_a_step(table, then):
    await table.play("""
        as ann
        /character create name:Barry template:Warrior
        as gm
        /map new size:8x4
        /init join character:party at:A1
        /init add template:Goblin at:C1
        dice 10 1 1
        /init begin
        as ann
        dice 9 2
        /attack target:Goblin
        as gm
    """)
    if then:
        assert "hits" in (await table.play(then)).public
    for command in ("/undo", "/redo"):
        told = (await table.play(command)).public.partition("done: ")[2].partition("\n")[0]
        assert "closes with **Goblin**, at B1. **Barry** hits **Goblin**" in told


async def test_undo_names_an_attack_that_was_dodged_after_a_step_that_found_someone(table):
    out = await table.play("""
        /setup system:gurps
        as ann
        /character create name:Raz template:Guard
        as gm
        /map new size:8x4
        /map draw what:fog at:C2
        /init join character:party at:A1
        /init add name:Thug figures:dodge 12, speed 1 at:C1
        /init add name:Lurker figures:speed 1 at:C2
        /init begin
        as ann
        dice 3 3 3 2 2 2
        /attack target:Thug
    """)
    assert "**Lurker** appears" in out
    assert "at B1. **Thug** dodges **Raz**" in await table.play("as gm\n/undo")


@pytest.mark.parametrize(("modifier", "undone"), [(-8, False), (-11, True)])
async def test_a_player_cannot_undo_what_only_a_secret_pd_made_too_hard(table, modifier, undone):
    await table.play(
        RAZ + BRUTE_JOINS.replace("Thug", "Thug figures:speed 1, PD 4") + "/init begin"
    )
    assert "so there is no roll" in await table.play(
        f"as ann\n/attack target:Thug modifier:{modifier}"
    )
    assert ("Undone" in await table.play("/undo")) == undone


async def test_undo_and_redo_say_whom_the_orders_that_a_turn_set_off_had_felled(table):
    await table.play("""
        as ann
        /character create name:Ash template:Sorcerer
        as gm
        /init start
        /init join character:party
        /init add name:Brute figures:hit 40, damage 900
        dice 5 1
        /init begin
        /orders target:Ash
        as ann
        dice 9 2
        /init next
        as gm""")
    assert "**Ash** ▰▰▰▰▰▰ Unhurt" in await table.play("/undo")
    assert "**Ash** ▱▱▱▱▱▱ Dead" in await table.play("/redo")
