"""The turn's prompt: its order of play, its buttons, and the forms behind them."""

import pytest

from cogs.ui.messages import PRIMARY
from rules.service.journal import replays
from tests.cogs.games import EVERY_SYSTEM, character, documents, line_up, stored

TEMPLATES = {"paraspace": "Scout", "imperium": "Wolf Scout", "gurps": "Guard"}
SPARE_ROUNDS = "/gear add item:Pistol, Medium ammunition character:Ash"
OFFERS = {"Cast", "Use", "Reload", "First aid", "More…"}


async def ash_is_up(table, system, template="", before=""):
    await table.play(f"""
        /setup system:{system}
        as ann
        /character create name:Ash template:{template or TEMPLATES[system]}
        as gm
        {before}
        /init start
        /init join character:party
        /init add name:Orc count:2
        /init begin
        /init set name:Ash initiative:40
    """)
    return await table.play("as ann\n/init show")


async def last_request(table):
    return (await replays.recent(await stored(table)))[0][1].play.request


async def test_the_prompt_gives_the_order_of_play_without_anyone_hidden(table):
    await line_up(table, "Ash", "Goblin", "Lurker", "Bram")
    out = await table.play("/init set name:Lurker hidden:true\n/init show")
    assert "Then: Goblin › Bram › Round 2" in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_attack_form_sends_all_that_was_chosen_and_survives_a_refusal(table, system):
    await ash_is_up(table, system)
    await table.play("press Attack\nchoose Type a number\nfill modifier:-2, gibberish")
    before = await documents(table)
    assert (await table.play("press Orc 2")).private and await documents(table) == before
    assert "-2, gibberish" in await table.play("choose -2, gibberish, Type a number or a distance…")
    await table.play("fill modifier:-2, +1 range:1 m\nrestart\npress Orc 2")
    sent = await last_request(table)
    assert (sent.modifier, sent.range) == ("-2, +1", "1 m")
    assert sent.targets == ((await character(table, "Orc 2")).id,)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_modifier_typed_twice_in_the_attack_form_counts_twice(table, system):
    await ash_is_up(table, system)
    await table.play("press Attack\nchoose Type a number\nfill modifier:-2, +1, -2\npress Orc 2")
    assert (await last_request(table)).modifier == "-2, -2, +1"


async def test_a_change_of_weapon_keeps_the_range_and_modifiers(table):
    await ash_is_up(table, "gurps")
    await table.play(
        "press Attack\nchoose 3 yd: -1 to hit\nchoose unaware: no defence\nchoose Punch"
    )
    await table.play("choose All-Out Strong\npress Orc 1")
    sent = await last_request(table)
    assert (sent.weapon, sent.mode) == ("Punch", "All-Out Strong")
    assert (sent.range, sent.modifier) == ("3 yd", "unaware")


@pytest.mark.parametrize(("system", "template"), [("paraspace", "Sorcerer"), ("gurps", "Adept")])
async def test_a_caster_casts_from_a_form_that_keeps_a_refused_answer(table, system, template):
    assert "Cast" in (await ash_is_up(table, system, template)).buttons
    await table.play("press Cast")
    power = table.open_form()["components"][0]["component"]["options"][0]
    out = await table.play(f"fill power:{power['label'].partition(':')[0][:8]} amount:lots")
    assert "whole number" in out
    form = (await table.play("press Change and try again")).form
    assert "now lots" in form and f"now {power['value']}" in form


async def test_a_power_is_cast_on_the_target_chosen_in_the_form(table):
    await ash_is_up(table, "paraspace", "Sorcerer")
    await table.play("press Cast\nfill power:Aided target:Ash\npress Drop")
    sent = await last_request(table)
    assert sent.power == "Aided Defence Basic" and sent.targets == (sent.who,)


@pytest.mark.parametrize("system", ["paraspace", "gurps"])
async def test_an_unhurt_swordsman_is_offered_nothing_else(table, system):
    assert not OFFERS & set((await ash_is_up(table, system)).buttons)


async def test_first_aid_is_offered_once_a_friend_is_hurt(table):
    await ash_is_up(table, "paraspace", "Cleric", "/damage target:Ash amount:5")
    await table.play("press First aid\nfill\npress Try anyway")
    assert (await character(table, "Ash")).stance.treatment


async def test_an_item_is_used_from_a_form(table):
    await ash_is_up(table, "imperium", "Fox Field Doctor")
    await table.play("press Use")
    item = table.open_form()["components"][0]["component"]["options"][0]["value"]
    await table.play(f"fill item:{item}")
    sent = await last_request(table)
    assert (sent.verb, sent.item) == ("use", item)


async def test_an_npcs_prompt_shows_nothing_of_its_sheet(table):
    await line_up(table, "Goblin", "Ash")
    await table.play("/init add template:Adept name:Witch\n/init set name:Witch initiative:99")
    assert OFFERS & set((await table.play("/init show")).buttons) == {"More…"}
    assert "not your turn" in await table.play("as ann\npress More")
    out = await table.play("as gm\npress More")
    assert out.private and out.buttons == ["Cast", "Action…"]


@pytest.mark.parametrize(
    ("system", "bow", "then"),
    [
        ("paraspace", "Bow, Short", "equip item:Bow"),
        ("imperium", "Bow, Compound", "drop item:12 Bow, Compound ammunition"),
    ],
)
async def test_an_empty_weapon_offers_the_others_as_buttons(table, system, bow, then):
    gear = f"/gear add item:{bow} character:Ash\n/gear {then} character:Ash"
    await ash_is_up(table, system, before=gear)
    out = await table.play(f"/attack target:Orc 1 weapon:{bow}")
    other = next(label for label in out.buttons if label.startswith("Attack with"))
    await table.play(f"press {other}\npress Orc 1")
    assert f"Attack with {(await last_request(table)).weapon}" == other


async def test_reload_is_offered_once_a_shot_is_spent(table):
    assert "Reload" not in (await ash_is_up(table, "imperium", before=SPARE_ROUNDS)).buttons
    await table.play("/attack target:Orc 1\nas gm\n" + "/init next all:true\n" * 3)
    await table.play("/init set name:Ash initiative:40\nas ann\n/init show\npress Reload")
    assert (await last_request(table)).verb == "reload"


async def test_the_best_defence_is_highlighted(table):
    await line_up(table, "Goblin", "Ash")
    out = await table.play("/defence standing:ask character:Ash\ndice 3 3 3\n/attack target:Ash")
    buttons = [b for m in out.messages for row in m.components for b in row["components"]]
    chances = {
        b["label"]: float(b["label"].partition("(")[2].rstrip("%)"))
        for b in buttons
        if "%" in b["label"] and "Retreat" not in b["label"]
    }
    (best,) = (b["label"] for b in buttons if b["style"] == PRIMARY.value and "%" in b["label"])
    assert chances[best] == max(chances.values()) > min(chances.values())
