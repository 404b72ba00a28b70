"""What players must not learn: hidden NPCs, NPCs' figures and secret rolls."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, line_up, muster, order_of_play
from tests.cogs.play.scenes import BRUTE_JOINS, RAZ

# Enough to go on bleeding, or to need a roll to stay up.
GRAVE_WOUND = {"paraspace": 75, "imperium": 8, "gurps": 2}


async def everything_ann_can_read(table):
    for line in ("/log", "/status", "/init show private:true", "/character list", "/xp log"):
        await table.play(f"as ann\n{line}")
    await table.play("as gm")
    return "\n".join(
        f"{message.content} {message.embeds} {message.components}"
        for message in table.world.history("ann", "table")
    )


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_hidden_npc_leaves_no_trace_until_it_strikes(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play("/init add name:Zyxxy hidden:true\n/init begin")
    for line in (
        "/init set name:Zyxxy side:Wolves",
        "/effect target:Zyxxy name:Hex duration:1",
        "/damage target:Zyxxy amount:1",
        "/heal target:Zyxxy",
        f"/damage target:Zyxxy amount:{GRAVE_WOUND[system]}",
        "/defence character:Zyxxy standing:none",
        "/character rename character:Zyxxy name:Zyxxy II",
        "/undo",
        "/orders character:Zyxxy actions:pass",
    ):
        assert (await table.play(line)).private
    await table.play("/orders character:Ash, Goblin actions:pass")
    seen = await everything_ann_can_read(table)
    assert "Round 2" in seen
    assert not [word for word in ("Zyxxy", "unseen", "Hex", "Wolves") if word in seen]

    out = await table.play("/heal target:Zyxxy\n/attack character:Zyxxy target:Ash")
    assert out.private and "Zyxxy" not in await everything_ann_can_read(table)
    assert "There is no" in await table.play("as ann\n/attack target:Zyxxy")
    assert "**Zyxxy** appears" in (await table.play("as gm\n/init set Zyxxy hidden:false")).public


async def test_an_npcs_figures_are_for_the_gm(table):
    await table.play("""
        as ann
        /character create name:Ash template:Warrior
        as gm
        /init start
        /init join character:Ash
        /init add name:Ogre figures:hp 7777, dodge 61, hit 73
        /init begin
        /effect target:Ogre name:Rage modifier:59
        /xp award amount:1 character:Ash
        /damage target:Ogre amount:10
        /character set character:Ogre field:notes value:fears geese
        /undo
        /attack character:Ash target:Ogre
        /attack character:Ogre target:Ash
    """)
    assert "73" in await table.play("press Details")
    assert "/778" in await table.play("press Full view")
    await table.play("as ann\npress Details\npress Full view\n/sheet character:Ogre")
    assert "778" not in str((await table.play("suggest /attack target:")).choices)
    seen = await everything_ann_can_read(table)
    assert not [figure for figure in ("/778", "+61", "+73", "+59", "geese") if figure in seen]


async def test_a_secret_edit_moves_the_fight_on_in_public(table):
    await line_up(table, "Goblin", "Ash", "Bram", "Orc")
    await table.play("as ann\n/orders actions:pass")
    out = await table.play("as gm\n/character set character:Goblin field:wounds value:3")
    assert "**Ash** passes" in out.public and out.pinged == ["bob"]
    assert "**Ash** passes" in await table.play("as cat\n/log")
    await table.play("as gm\n/undo")
    assert await order_of_play(table) == ["Goblin", "Ash", "Bram", "Orc"]
    assert "Orders for" in await table.play("as ann\n/status")


async def test_orders_do_not_betray_a_hidden_foe(table):
    await line_up(table, "Ash", "Bram")
    alone = await table.play("as ann\n/orders")
    await table.play("as gm\n/init add name:Zyxxy hidden:true")
    stalked = await table.play("as ann\n/orders")
    for out in (alone, stalked):
        assert "orders have paused. No foe is in sight." in out.public and "Zyxxy" not in out


async def test_a_roll_for_the_gm(table):
    await table.play("as ann\n/character create name:Ash template:Scout")
    for line in ("/roll d10 to pick Bram's pocket secret:gm", "/check skill:Notice secret:gm"):
        out = await table.play(f"as ann\ndice 7\n{line}")
        assert out.private and "secret roll" in out.public and "= **" not in out
        for person in ("ann", "bob"):
            assert "only the GM" in await table.press("Read as GM", on=out, who=person)
        read = await table.press("Read as GM", on=out, who="gm")
        assert read.private and "7" in read and "= **" in read
    assert "= **" not in await everything_ann_can_read(table)
    out = await table.play("/check character:Ash skill:Notice secret:gm")
    assert "= **" in out and "= **" not in out.public


async def test_a_roll_for_oneself(table):
    await table.play("as ann\n/character create name:Ash template:Scout")
    for line in ("/roll d10 secret:me", "/check skill:Notice secret:me"):
        out = await table.play(line)
        assert "= **" in out and not out.public
    assert "Notice" in await table.play("/log")
    assert "rolls" not in await table.play("as gm\n/log")


async def test_a_called_check(table):
    await muster(table, "paraspace", {"ann": "Ash", "bob": "Bram", "cat": "Cole"}, goblins=0)
    called = await table.play("/call skill:noti target:17 secret:true")
    assert called.pinged == ["ann", "bob", "cat"] and "17" not in called.public
    assert "**Notice** check" in called
    assert "= **" not in await table.play("as ann\npress Roll")
    assert "no character still" in await table.press("Roll", on=called, who="ann")
    assert "Only a GM" in await table.press("GM: roll", on=called, who="ann")
    out = await table.play("as gm\n/damage target:Bram amount:9999\npress GM: roll")
    assert "Bram is dead, so no roll is made" in out
    assert "**Cole**, Notice" in out and "= **" not in out.public


async def test_only_a_gm_is_told_which_hidden_npc_is_up(table):
    out = await table.play(RAZ + BRUTE_JOINS.replace("Thug", "Thug hidden:True") + "/init begin")
    assert "Up now, and hidden: **Thug**" in out and "Thug" not in out.public
    assert "Up now, and hidden: **Thug**" in await table.play("/status")
    out = await table.play("/init next\nas ann\npress Pass")
    assert "**The GM** is up" in out and "Thug" not in out


@pytest.mark.parametrize(
    ("system", "lines", "working"),
    [
        ("imperium", "dice 2 3 4 1 1\n/damage target:Goblin amount:9 type:fall", "3D6 (2, 3, 4)"),
        (
            "paraspace",
            "/init set name:Goblin initiative:99\n/damage target:Goblin amount:1\n"
            "dice 3 4\n/action name:First aid character:Goblin",
            "2D10 (3, 4)",
        ),
    ],
)
async def test_an_npcs_plain_dice_show_players_only_their_total(table, system, lines, working):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play(f"/init begin surprised:Players\n{lines}")
    assert working in await table.play("apps Details")
    assert working not in await everything_ann_can_read(table)


@pytest.mark.parametrize("surprise", ["", "surprised:Players"])
async def test_only_the_gm_reads_a_hidden_shooters_range(table, surprise):
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=0)
    await table.play(f"""
        /init add name:Sniper template:Scout hidden:true
        /gear add character:Sniper item:Revolver
        /gear equip character:Sniper item:Revolver
        /gear add character:Sniper item:6 Bullet, FMJ
        /gear reload character:Sniper
        dice 1 10
        /init begin {surprise}
        dice 5 5
        /attack character:Sniper target:Ash weapon:Revolver range:half
    """)
    assert "At half range" in await table.play("press Details")
    read = await everything_ann_can_read(table)
    assert "half range" not in read and "must beat" not in read.lower()


@pytest.mark.parametrize(("system", "dice"), [("paraspace", "9"), ("gurps", "3 3 3")])
async def test_a_hidden_npc_is_not_asked_how_it_defends(table, system, dice):
    await muster(table, system, {"ann": "Ash"}, goblins=0)
    out = await table.play(f"""
        /init add name:Zyxxy count:2 hidden:true
        /defence character:Zyxxy 2 standing:ask
        /init begin
        dice {dice}
        /attack character:Zyxxy 1 target:Zyxxy 2
    """)
    assert "**Zyxxy 2**" in out and "Dodge" not in out.buttons and "unseen" not in out.public


@pytest.mark.parametrize(
    ("system", "script", "secret"),
    [
        ("paraspace", "/damage target:Goblin amount:17 type:knockout", "17"),
        ("paraspace", "dice 9 8\n/damage target:Goblin amount:2d10 type:knockout", "17"),
        # The total would give the minutes away, as its shortfall from the TN.
        ("paraspace", "dice 1\n/damage target:Goblin amount:70", "Fitness against"),
        ("imperium", "/effect target:Goblin name:Unconscious duration:17 minutes", "17"),
    ],
)
async def test_players_are_not_told_when_an_npc_will_wake(table, system, script, secret):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    out = await table.play(script)
    assert secret in f"{out}{await table.play('apps Details')}"
    assert secret not in out.public and "minute" not in out.public
    # An answer in public would show what was typed.
    assert out.private or secret == "Fitness against"
    assert secret not in await table.play("as ann\napps Details")


async def test_players_are_not_told_how_many_an_npc_has_left(table):
    await muster(table, "imperium", {"ann": "Ash"}, goblins=1)
    await table.play("/gear add item:Idol quantity:18 character:Goblin\n/init begin")
    out = await table.play("/gear use item:Idol quantity:1 character:Goblin")
    assert "uses up Idol" in out.public and "17" not in out.public
