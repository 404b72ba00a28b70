"""Orders do what their giver meant, keep what was not changed, and never stall a Round."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, ORCS, character, fight, line_up, muster, set_option

PAIR = {"ann": "Ash", "bob": "Bram"}
TWO_BLOWS = "as ann\ndice 9 2 5 5 5 5\n/orders actions:attack Orc 1, attack Orc 2, pass"
TEMPLATES = {"paraspace": "Scout", "imperium": "Wolf Scout", "gurps": "Guard"}
GUNS = {"paraspace": "Laser Pistol", "gurps": "Hunting Bow"}
CORNER = """
as ann
/character create name:Raz template:{}
as gm
/map new size:6x4
/init add name:Thug at:F1
/init join character:Raz at:A4
/init begin
/orders actions:pass repeat:True
as ann
"""


async def gather(table, system):
    """A fight that has not begun, so that Bram's orders wait."""
    await muster(table, system, PAIR)
    await table.play("as bob")


async def orders_of(table, name):
    return (await fight(table)).combatants[(await character(table, name)).id].orders


async def test_a_corrected_summary_shows_health_as_it_is_and_undo_names_it(table):
    await table.play(f"{ORCS}{TWO_BLOWS}\nas gm\n/correct modifier:+1 character:Barry")
    out = await table.play("choose Barry: attack on Orc 2 (2 of 2)")
    assert "▰▱▱▱▱▱ Critical wounds" in out.public and "▰▰▰▰▰▰ Unhurt" not in out.public
    out = await table.play("/undo")
    assert "attack on **Orc 2** (2 of 2)." in out and "hits **Orc 1**" not in out


async def test_undo_names_a_run_of_orders(table):
    out = await table.play(f"{ORCS}{TWO_BLOWS}\nas gm\n/undo")
    assert "Undone: a run of 2 Actions on orders, from Round 1." in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_form_keeps_what_it_was_not_asked_to_change(table, system):
    await gather(table, system)
    await table.play(
        "/orders target:Goblin 2, Goblin 1, weakest condition:flee if Ash is down "
        "actions:attack Goblin 1 modifier:+2 say:MYWORDS"
    )
    before = await orders_of(table, "Bram")
    form = f"rk:orders:{(await fight(table)).id}"
    await table.press_id(form)
    await table.play("fill extras:Every Round, Keep my listed Actions")
    after = await orders_of(table, "Bram")
    for part in ("steps", "then", "next_targets", "pick", "condition", "say", "said_by"):
        assert getattr(after, part) == getattr(before, part)
    assert after.repeat and after.say == "MYWORDS"

    await table.press_id(form)
    await table.play("fill target:The weakest foe extras:Every Round")
    after = await orders_of(table, "Bram")
    assert not (after.steps or after.then.targets or after.next_targets)
    assert "still says the words" in await table.play("/orders target:random")
    assert (await orders_of(table, "Bram")).say == "MYWORDS"


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_natural_phrases_are_understood(table, system):
    await gather(table, system)
    both = "attack **Goblin 1** or else **Goblin 2**"
    for typed, said in {
        "target:goblins": both,
        "target:All Goblin": both,
        "actions:attack weakest, pass": "attack the weakest foe, pass",
        "actions:attack goblin 1 then flee": "attack **Goblin 1**, then flee",
        "actions:attack, and then pass": "standing, pass",
        "actions:if wounded then flee": "; flee if wounded",
        "condition:move to them if an ally is down": "move to that ally if an ally is down",
        "condition:move to him if Ash is down": "move to **Ash** if **Ash** is down",
        "target:Ash": "attack their own side: **Ash**",
        "luck:True modifier:+2": "; pause for Luck",
        "actions:pass modifier:+2": "these orders make none",
        "actions:attack weakest target:Goblin 1": "choose their foe in one way",
        "condition:attack them if an ally is down": "Name whom that is for",
    }.items():
        assert said in await table.play(f"/orders {typed}"), typed


async def test_a_healer_treats_whichever_ally_falls(table):
    await table.play(f"{ORCS}as bob\n/orders condition:first aid on an ally if an ally is hurt")
    out = await table.play("as gm\n/damage target:Barry amount:40\nas ann\n/orders actions:pass")
    assert "to treat **Barry**" in out
    assert "starts first aid on **Barry**" in await table.play("as bob\npress Try anyway")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_any_player_is_awaited_when_npcs_go_ahead(table, system):
    await muster(table, system, PAIR)
    await set_option(table, "ahead", "on")
    await table.play("/init begin")
    for person in ("gm", "bob", "ann"):
        out = await table.play(f"as {person}\n/orders actions:pass repeat:True")
    assert "is waiting for any player" in out and sorted(out.pinged) == ["ann", "bob"]
    assert not {"Attack", "Pass", "Next: run orders"} & set(out.buttons)
    out = await table.play("/status")
    assert "Waiting for any player" in out and "for the GM" not in out
    assert out.buttons.count("Same again") == 1
    await table.play("press Same again")
    assert (await fight(table)).round == 3


async def against_a_dummy(table, system, template, gun=""):
    await table.play(
        f"/setup system:{system}\nas ann\n/character create name:Fang template:{template}\nas gm\n"
        + f"/gear add item:{gun} character:Fang\n/gear equip item:{gun} character:Fang\n"
        * bool(gun)
        + "/init start\n/init join character:party"
    )
    figures = " figures:con 400, speed 1" * (system == "imperium")
    await table.play(
        f"/init add name:Raider{figures}\n/init begin\n/orders actions:pass repeat:True"
    )


async def test_a_reload_after_an_attack_waits_for_the_next_round(table):
    await against_a_dummy(table, "imperium", "Wolf Scout")
    out = await table.play("as ann\ndice 99\n/orders actions:attack, reload, pass")
    assert "paused" not in out and (await fight(table)).round == 2
    assert "**Fang** reloads" in out.public.partition("**Round 2**")[2]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_reloading_a_full_weapon_is_skipped(table, system):
    await against_a_dummy(table, system, TEMPLATES[system], GUNS.get(system, ""))
    out = await table.play("as ann\n/orders actions:reload, pass")
    assert "**Fang** skips a step" in out and "paused" not in out
    assert (await fight(table)).round == 2


@pytest.mark.parametrize("system", ["paraspace", "imperium"])
async def test_first_aid_on_the_unhurt_is_skipped(table, system):
    await against_a_dummy(table, system, TEMPLATES[system])
    out = await table.play("as ann\n/orders actions:first aid, pass")
    assert "**Fang** skips a step" in out and "paused" not in out
    assert (await fight(table)).round == 2


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_someone_cornered_stays_put(table, system):
    await table.play(f"/setup system:{system}{CORNER.format(TEMPLATES[system])}")
    out = await table.play("/orders actions:flee repeat:True")
    assert out.public.count("nowhere further to go") == 1 and "paused" not in out
    assert (await fight(table)).round == 2


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_close_in_says_the_words_of_the_refused_attack(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play("/map new size:30x4\n/map place who:Ash at:A1")
    await table.play("/map place who:Goblin at:AD4\n/init begin\n/orders actions:pass")
    weapon = "Kick" if system == "paraspace" else "Punch"
    await table.play(f"as ann\n/attack target:Goblin weapon:{weapon} say:For the *King*, a_b!")
    out = await table.play("press Close in")
    assert "For the *King*, a" in out.public


async def test_luck_leaves_a_random_target_as_it_was(table):
    await table.play(ORCS.replace("Warrior", "Sorcerer") + "as ann")
    await table.play("/init show")
    out = await table.play("dice 2 7 5\n/orders target:random actions:attack, pass")
    assert "**Orc 2**" in out.public and "Luck" in out.buttons
    out = await table.play("dice 1\npress Luck\npress Barry: raise strike")
    assert "spent a point of Luck" in out and "**Orc 2**" in out.public


async def test_deadlines_say_when_they_stop(table):
    await set_option(table, "deadline", "1 hour")
    await line_up(table, "Ash", "Goblin")
    out = await table.play("wait 61m\n" * 4)
    assert "deadlines stop until somebody does" in out


@pytest.mark.parametrize("presses", ["press Reload", "press Attack with Kick\npress Raider"])
async def test_the_buttons_for_an_empty_weapon_say_the_words(table, presses):
    await against_a_dummy(table, "paraspace", "Scout", "Pistol, Automatic")
    await table.play("/gear add item:bullets quantity:20 character:Fang")
    out = await table.play("as ann\n/attack target:Raider say:Hold still!")
    assert "Your words will be said" in out and not out.public
    assert "Hold still!" in (await table.play(presses)).public
