"""What the turn's prompt shows, and which actions it offers."""

import pytest

from cogs.ui.messages import PRIMARY
from tests.cogs.games import character, line_up, make_party
from tests.cogs.play.on_a_map import set_up
from tests.cogs.play.reading import last_request
from tests.cogs.play.scenes import against_a_dummy, ash_is_up, fight_with

OFFERS = {"Cast", "Use", "Reload", "First aid", "More…"}
SPARE_ROUNDS = "/gear add item:Pistol, Medium ammunition character:Ash"


async def test_the_prompt_gives_the_order_of_play_without_anyone_hidden(table):
    await line_up(table, "Ash", "Goblin", "Lurker", "Bram")
    out = await table.play("/init set name:Lurker hidden:true\n/init show")
    assert "Then: Goblin › Bram › Round 2" in out


@pytest.mark.parametrize("lurker", ["", "/init add name:Lurker hidden:true"])
async def test_the_order_of_play_says_when_someone_goes_twice_running(table, lurker):
    # Initiative 13 is 4 Actions, and the Orc's 1 is 2, so Kest ends the Round with two alone.
    out = await table.play("""
        as ann
        /character create name:Kest template:Scout
        as gm
        /init start
        /init join character:Kest
        /init add name:Orc figures:init 0
        dice 10 1
        /init begin
    """)
    assert "Then: Orc › Kest › Orc › Kest › Round 2" in out
    await table.play("/init next\n" * 4)
    if lurker:
        await table.play(f"{lurker}\n/init set name:Lurker initiative:12")
    assert "Then: Kest again › Round 2" in await table.play("/init show")
    await table.play("/init next" + "\n/init next" * bool(lurker))
    assert "Then: Round 2" in await table.play("/init show")


@pytest.mark.parametrize("system", ["paraspace", "gurps"])
async def test_an_unhurt_swordsman_is_offered_nothing_else(table, system):
    assert not OFFERS & set((await ash_is_up(table, system)).buttons)


async def test_first_aid_is_offered_once_a_friend_is_hurt(table):
    await ash_is_up(table, "paraspace", "Cleric", "/damage target:Ash amount:5")
    await table.play("press First aid\nfill\npress Try anyway")
    assert (await character(table, "Ash")).stance.treatment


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


async def test_the_prompt_shows_what_hinders_and_offers_the_other_actions(table):
    await line_up(table, "Ash", "Orc", "Imp")
    assert "Orc or Imp" in await table.play("as ann\n/action name:Evaluate")
    await table.play("/action name:Kneel\nas gm\n/init next")
    assert "Kneeling" in await table.play("/init next")
    await table.play("as ann\npress Action…\nfill name:Stand up")
    assert (await character(table, "Ash")).posture == ""


async def test_an_action_with_no_target_is_on_the_one_foe_who_attacks_them(table):
    await line_up(table, "Orc", "Imp", "Ash")
    await table.play("/init next\ndice 6 6 4\n/attack target:Ash")
    assert "evaluates **Imp**" in await table.play("as ann\n/action name:Evaluate")


async def test_someone_stunned_is_not_offered_an_attack(table):
    await line_up(table, "Ash", "Orc")
    out = await table.play("/effect target:Ash name:Stunned\n/init show")
    assert "Stunned ·" in out and "[Attack]" not in out


async def test_no_move_is_offered_between_two_shots(table):
    out = await fight_with(
        table, "imperium", "/init add name:Orc at:18 m", "/effect target:Orc name:Stunned"
    )
    assert {"Close in", "Withdraw"} <= set(out.buttons)
    out = await table.play("as ann\ndice 90\n/attack target:Orc")
    assert "attack 2 of 2" in out and not {"Close in", "Withdraw"} & set(out.buttons)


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


@pytest.mark.parametrize("presses", ["press Reload", "press Attack with Kick\npress Raider"])
async def test_the_buttons_for_an_empty_weapon_say_the_words(table, presses):
    await against_a_dummy(table, "paraspace", "Scout", "Pistol, Automatic")
    await table.play("/gear add item:bullets quantity:20 character:Fang")
    out = await table.play("as ann\n/attack target:Raider say:Hold still!")
    assert "Your words will be said" in out and not out.public
    assert "Hold still!" in (await table.play(presses)).public


async def test_a_crowded_prompt_puts_its_extras_under_more(table):
    await set_up(table)
    await table.play("as gm\n/damage target:Barry amount:20\n/init set name:Barry at:C3")
    await table.play("/init add name:Goblin chieftain of the hill at:A9 figures:hp 5000")
    await table.play("/orders character:NPCs actions:pass")
    out = await table.play("as ann\n/attack target:Goblin chieftain of the hill range:1 m")
    assert "More…" in out.buttons and "Action…" not in out.buttons
    assert "Action…" in (await table.play("press More…")).buttons
