"""A hidden NPC's turn on orders shows in no count, layout or button, unless it is noticed."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, fight, line_up, muster, order_of_play


async def lurk(table, *names, orders="actions:pass"):
    await line_up(table, *names)
    await table.play(f"/init set name:Lurker hidden:true\n/orders character:Lurker {orders}")


async def test_undo_and_redo_count_only_the_turns_that_players_saw(table):
    await lurk(table, "Ash", "Thug", "Lurker")
    await table.play("/orders character:Thug actions:pass\nas ann\n/orders actions:pass\nas gm")
    for line in ("/undo", "/redo"):
        assert "a run of 2 steps on orders" in await table.play(line)


async def test_a_turn_that_players_notice_is_counted(table):
    await lurk(table, "Ash", "Thug", "Lurker", orders="target:Ash")
    await table.play("/orders character:Thug actions:pass\nas ann\ndice 6 5 5")
    assert "Someone unseen" in await table.play("/orders actions:pass")
    assert "a run of 3 steps on orders" in await table.play("as gm\n/undo")


async def test_one_turn_beside_a_hidden_one_is_told_and_corrected_as_one_turn(table):
    await lurk(table, "Ash", "Lurker", "Thug")
    assert "3d6" in await table.play("as ann\ndice 6 5 5\n/orders target:Thug")
    out = await table.play("as gm\n/correct modifier:-1")
    assert "The GM changed" in out and "among these" not in out
    assert "stands again" in await table.play("/undo")
    assert "With 1 step taken on orders" in await table.play("/redo")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_pass_before_a_hidden_turn_gains_no_details_and_no_count(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=0)
    await table.play("/init add name:Thug\n/init add name:Lurker hidden:true\n/init begin")
    for place, name in enumerate(["Ash", "Lurker", "Thug"]):
        await table.play(f"/init set name:{name} initiative:{50 - place}")
    await table.play("/orders character:Lurker actions:pass")
    if system == "imperium":
        await table.play("/init show")
    before = (await order_of_play(table)).count("Lurker")
    out = await table.play("as ann\n/init next")
    assert (await order_of_play(table)).count("Lurker") < before
    assert "Details" not in out
    assert "Only a GM" not in await table.play("apps Details")
    out = await table.play("/undo")
    assert "Undone" in out and "on orders" not in out and "Details" not in out


async def test_a_hidden_roll_that_nobody_noticed_does_not_stop_a_players_undo(table):
    await line_up(table, "Ash", "Lurker", "Thug")
    await table.play("/init set name:Lurker hidden:true\n/effect target:Lurker name:Stunned")
    assert "Details" not in await table.play("as ann\n/init next")
    assert "Lurker** loses the turn" in await table.play("as gm\n/log")
    assert "Undone" in await table.play("as ann\n/undo")


async def test_a_player_cannot_undo_an_unseen_attackers_roll(table):
    await lurk(table, "Ash", "Lurker", "Thug", orders="target:Ash")
    assert "Someone unseen" in await table.play("as ann\ndice 6 5 5\n/init next")
    assert "rolled dice" in await table.play("/undo")


async def test_a_hidden_turn_does_not_make_a_players_own_pass_into_news(table):
    await lurk(table, "Ash", "Lurker", "Thug")
    await table.play("as ann\n/status\n/init next")
    assert "passes" not in await table.play("/status")


async def test_the_first_turn_can_still_change_hands_after_a_hidden_one(table):
    await lurk(table, "Lurker", "Ash", "Thug")
    assert await order_of_play(table) == ["Ash", "Thug"]
    await table.play("/init set name:Thug initiative:60")
    assert await order_of_play(table) == ["Thug", "Ash"]


async def lurk_with(table, system, *fields):
    """A hidden Lurker is up, with these fields set."""
    await muster(table, system, {"ann": "Ash"}, goblins=0)
    template = " template:Sorcerer" * (system == "paraspace")
    await table.play(f"/init add name:Lurker hidden:true{template}")
    for field in fields:
        await table.play(f"/character set character:Lurker field:{field}")
    await table.play("/init begin\n/orders character:Ash actions:pass repeat:true")


async def test_a_hidden_casters_power_is_named_only_to_the_gm(table):
    await lurk_with(table, "gurps", "power value:Zap 15 IQ/H, 1 QP, 1d burn")
    await table.play("/character set character:Ash field:Mind Block value:12")
    await table.play("/defence character:Ash standing:ask")
    asked = await table.play("dice 3 3 3 6 6 5 1\n/cast character:Lurker power:Zap target:Ash")
    assert "turns a power on" in asked.public and "Zap" not in asked.seen_by("ann")
    out = await table.play("as ann\npress Quintessence")
    assert "uses a power on" in out.public and "Zap" not in out
    assert "Zap" not in await table.play("/log\n/status")
    assert "uses Zap on" in await table.play("as gm\n/log")


async def test_a_hidden_espers_blast_is_named_only_to_the_gm(table):
    await lurk_with(table, "imperium", "talents value:Psi-Blast", "MS value:30")
    out = await table.play("/cast character:Lurker power:Psi-Blast target:Ash amount:1")
    assert "Someone unseen" in out.public and "Blast" not in out.seen_by("ann")
    assert "Blast" not in await table.play("as ann\n/log\n/status")


async def test_a_hidden_sorcerers_spell_is_named_only_to_the_gm(table):
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=0)
    out = await table.play("""
        /init add name:Lurker hidden:true template:Sorcerer
        /character set character:Lurker field:spell value:Knockout
        /character set character:Lurker field:PH value:10
        /gear stow character:Lurker
        dice 10 1
        /init begin
        /orders character:Ash actions:pass
        /cast character:Lurker power:Knockout target:Ash
        dice 9 1 9
        /init next
    """)
    assert "casts a spell on" in out.public and "damage from something unseen" in out.public
    assert "Knockout" not in await table.play("as ann\n/log\n/status")
    assert "casts Knockout on" in await table.play("as gm\n/log")


@pytest.mark.parametrize(("face", "deed"), [(1, "blankets"), (100, "misses the area")])
async def test_a_hidden_throwers_grenade_is_named_only_to_the_gm(table, face, deed):
    await lurk_with(table, "imperium", "Str value:60")
    await table.play(f"/gear add item:frag grenade character:Lurker\ndice {face}")
    out = await table.play("/attack character:Lurker target:Ash weapon:frag")
    assert deed in out.public and "Grenade" not in out.seen_by("ann")
    assert "Grenade" not in await table.play("as ann\n/log\n/status")
    assert "with Fragmentation Grenade" in await table.play("as gm\n/log")


@pytest.mark.parametrize(
    ("system", "fields", "script", "secret"),
    [
        (
            "imperium",
            ["Str value:60"],
            "dice 100 10\n/attack {on} weapon:Flintlock Pistol",
            "isfire",
        ),
        ("imperium", ["Str value:60"], "dice 100 1\n/attack {on} weapon:Boomerang", "Catch"),
        ("imperium", ["talents value:Telekinesis"], "/cast {by} power:Telekinesis amount:2", "kg"),
        ("paraspace", [], "/action {by} name:Hold breath", "Breathe"),
        (
            "gurps",
            ["power value:Mend 13, 1 QP, heals 1d"],
            "/damage target:Lurker amount:2\ndice 3 3 3\n/cast {by} power:Mend",
            "heals",
        ),
    ],
    ids=["misfire", "boomerang", "talent", "breath", "self-healing"],
)
async def test_what_befalls_only_a_hidden_npc_is_for_the_gm(table, system, fields, script, secret):
    await lurk_with(table, system, *fields)
    if "weapon:" in script:
        weapon = script.split("weapon:")[1]
        await table.play(f"/gear add character:Lurker item:{weapon}")
    out = await table.play(script.format(by="character:Lurker", on="character:Lurker target:Ash"))
    assert secret not in out.seen_by("ann")
    assert secret not in await table.play("as ann\n/log")
    assert secret in out or secret in await table.play("as gm\npress Details")


async def test_players_read_only_their_own_rolls_of_a_shared_fall(table):
    await lurk_with(table, "imperium")
    out = await table.play("/damage target:Ash, Lurker type:fall amount:30")
    assert out.seen_by("ann").count("Landing") == 1
    assert (await table.play("press Details")).text.count("Landing") == 2


async def test_players_read_only_their_own_roll_of_a_shared_healing(table):
    await lurk_with(table, "gurps")
    out = await table.play("/heal target:Ash, Lurker amount:1d6")
    assert out.seen_by("ann").count("Rolled") == 1


async def test_a_blow_between_hidden_npcs_is_for_the_gm(table):
    await lurk_with(table, "gurps")
    await table.play("/init add name:Sneak hidden:true\n/init set name:Sneak initiative:0")
    out = await table.play("/attack character:Lurker target:Sneak")
    assert "unseen" not in out.seen_by("ann") and "unseen" not in await table.play("as ann\n/log")
    assert "Sneak" in await table.play("as gm\n/log search:Lurker Sneak")


@pytest.mark.parametrize(
    ("system", "fields", "command", "result"),
    [
        ("imperium", ["talents value:Psyche Healing"], "/cast power:Psyche Healing", "themselves"),
        ("paraspace", [], "dice 9 9 9 9\n/action name:First aid", "Medical"),
    ],
    ids=["trance", "first aid"],
)
async def test_a_hidden_npc_finishes_treating_itself_unseen(table, system, fields, command, result):
    await lurk_with(table, system, *fields)
    await table.play(f"/damage target:Lurker amount:9\n{command} character:Lurker")
    assert result not in (await table.play("/init end")).seen_by("ann")
    assert result in await table.play("/log")


async def test_correcting_a_roll_that_nobody_noticed_tells_players_of_none(table):
    await lurk_with(table, "gurps", "power value:Mend 13, 1 QP, heals 1d")
    await table.play("/damage target:Lurker amount:2\n/cast character:Lurker power:Mend")
    assert "modifier" not in (await table.play("/correct modifier:-2")).seen_by("ann")
    assert "modifier to -2" in await table.play("/log")
    assert "modifier" not in (await table.play("/undo")).seen_by("ann")
    assert "unseen" not in await table.play("as ann\n/log")


@pytest.mark.parametrize("orders", ["actions:pass", ""], ids=["ran", "paused"])
async def test_correcting_an_unnoticed_attack_keeps_what_orders_did_after_it(table, orders):
    await line_up(table, "Lurker", "Rat", "Orc", "Thug", "Ash")
    await table.play(f"/orders character:Rat {orders}\n/init set name:Lurker, Rat, Orc hidden:true")
    await table.play("/init remove name:Ash" if not orders else "/init show")
    await table.play("dice 6 5 5\n/attack character:Lurker target:Orc\n/init next")
    before = await fight(table)
    out = await table.play("/correct modifier:0 character:Lurker")
    assert "The GM changed" in out and not out.public
    after = await fight(table)
    assert after.slots == before.slots
    assert [c.orders for c in after.combatants.values()] == [
        c.orders for c in before.combatants.values()
    ]


async def test_a_hidden_turn_that_ends_a_surprise_is_not_counted(table):
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=0)
    await table.play("/init add template:Goblin\n/init add template:Orc hidden:true")
    await table.play("/init begin surprised:Players\npress Pass")
    assert "surprise is over" in await table.play("/orders character:Orc actions:pass")
    for line in ("/undo", "/redo"):
        out = await table.play(line)
        assert "surprise is over" in out and "taken on orders" not in out
