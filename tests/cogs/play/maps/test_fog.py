"""What fog hides from a move or a shot, and an NPC that comes out of it."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, fight
from tests.cogs.play.on_a_map import TEMPLATES, actions, refused, set_up, square
from tests.cogs.play.scenes import LURKERS_ATTACKS, charge, every_system, fight_with

SHOTS = {
    "paraspace": "/attack target:Goblin mode:thrown",
    "imperium": "/attack target:Goblin",
    "gurps": "/attack target:Goblin weapon:Rifle",
}
NPCS = {"imperium": "Wolf Scout", "paraspace": "Warrior", "gurps": "Brute"}
ASKING = pytest.mark.parametrize("system", ["paraspace", "gurps"])


async def armed(table, system, *draws):
    await set_up(table, *draws, system=system, goblin="F1", new="scale:1")
    if system == "gurps":
        rifle = "Rifle, 13, 5d pi, bullet"
        await table.play(
            f"as gm\n/character set character:Barry field:weapon value:{rifle}\nas ann"
        )


async def lurking(table, system):
    """Orc 2 is in the fog just out of Barry's reach, and will be plain Orc once it is seen."""
    await table.play(f"""
        /setup system:{system}
        as ann
        /character create name:Barry template:{TEMPLATES[system]}
        as gm
        /map new size:8x4
        /map draw what:fog at:C1:H4
        /init join character:Barry at:A1
        /init add template:{NPCS[system]} name:Orc at:H4
        /init add template:{NPCS[system]} name:Orc at:C1
        /init begin
    """)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_wall_under_fog_costs_the_shot_and_is_then_known(table, system):
    await armed(table, system, "wall at:D1", "fog at:C1:E1")
    had = await actions(table)
    out = await table.play(SHOTS[system])
    assert "the fog hid something solid at D1" in out.public and "Strike" not in out
    # The Imperium's pistol has a second shot, which takes the place of the first.
    assert "attack 2 of 2" in out if system == "imperium" else await actions(table) < had
    assert "only a GM" in await table.play("/undo")
    await table.play("as gm\n/undo\n/map draw what:reveal at:D1\nas ann")
    assert "cannot see" in await refused(table, SHOTS[system])


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_what_costs_nothing_reads_the_same_with_a_wall_under_the_fog(table, system):
    await armed(table, system, "fog at:C1:E1")
    shot = SHOTS[system]
    flaw = {"paraspace": "range:900 m", "imperium": "range:90000 m", "gurps": "mode:Deceptive"}
    lines = [f"{shot} {flaw[system]}", f"{shot} modifier:Nonsense"]

    async def replies():
        texts = [(await refused(table, line)).text for line in lines]
        return [*texts, (await table.play("/map show")).text]

    without = await replies()
    await table.play("as gm\n/map draw what:wall at:D1\nas ann")
    assert await replies() == without


async def test_a_fight_ends_though_a_declared_action_walks_into_a_hidden_npc(table):
    await set_up(table, "/init add name:Lurker at:B1 hidden:true", system="imperium", goblin="C1")
    await table.play("as gm\n/gear add item:Idol how:custom character:Goblin")
    await table.play("/damage target:Goblin amount:5000")
    await table.play("/init set name:Lurker initiative:50\nas ann")
    assert "as declared" in await table.play("/gear loot target:Goblin")
    out = await table.play("as gm\n/init end")
    assert "runs into **Lurker**" in out.public and await fight(table) is None


async def test_a_grenade_at_a_wall_under_fog_costs_the_throw(table):
    await armed(table, "imperium", "wall at:D1", "fog at:C1:E1")
    await table.play("as gm\n/gear add item:Concussion grenade character:Barry\nas ann")
    asked = await table.play("/attack target:D1 weapon:Concussion")
    assert "would also catch" in asked and "solid" not in asked
    out = await table.play("press Go ahead")
    assert "the fog hid something solid at D1" in out.public


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_cover_under_fog_is_not_mentioned(table, system):
    await armed(table, system, "cover at:E1")
    assert "half cover" in await table.play(SHOTS[system])
    await table.play("as gm\n/undo\n/map draw what:fog at:E1\nas ann")
    out = await table.play(SHOTS[system])
    assert "From the map" in out and "cover" not in out


async def test_a_blow_that_cannot_reach_tells_of_no_wall_under_fog(table):
    await set_up(table, "wall at:D1", "fog at:C1:E1")
    out = await refused(table, "/attack target:Goblin")
    assert "out of reach" in out and "wall" not in out


async def test_fog_hides_an_npc_until_it_is_lifted_or_someone_walks_up(table):
    await set_up(table, "fog at:D1:T12", goblin="D1")
    added = await table.play("as gm\n/init add name:Troll at:K4")
    assert added.private and "Troll" not in added.seen_by("ann")
    assert "Goblin" not in await table.play("as ann\n/map show")
    assert "Goblin" not in await table.play("suggest /move to:")
    out = await table.play("/move to:C1")
    assert "**Goblin** appears at D1" in out and "Troll" not in out
    lifted = await table.play("as gm\n/map draw what:reveal at:all")
    assert "**Troll** appears at K4" in lifted.public


async def test_a_wall_under_fog_is_not_known_until_it_is_met(table):
    await set_up(table, "/init set name:Barry figures:Q 20", "wall at:D1:D12", "fog at:C1:T12")
    out = await table.play("/move to:D1")
    assert "moves to C1" in out and "stopped by something" in out
    assert "is a wall" in await refused(table, "as gm\n/move to:D1 character:Barry")


async def test_a_charge_into_a_hidden_npc_reveals_it_and_spends_the_action(table):
    await set_up(table, "wall at:A2:T2", "/init add name:Lurker at:C1 hidden:True", goblin="D1")
    had = await actions(table)
    out = await table.play("/attack target:Goblin")
    assert "runs into **Lurker**" in out.public and "Strike" not in out
    assert "**Barry** loses the attack or action" in out.public
    assert (await square(table), await actions(table)) == ("B1", had - 1)


@every_system
@pytest.mark.parametrize(
    "command",
    [
        "/move character:Orc to:G2",
        "/init set name:Orc at:K4",
        "/init set name:Orc at:C4 hidden:True",
    ],
)
async def test_the_square_where_an_npc_goes_out_of_sight_is_not_shown(table, system, command):
    await fight_with(
        table,
        system,
        "/map new size:12x5",
        "/map draw what:fog at:G1:L5",
        "/init add name:Orc at:F2",
    )
    out = await table.play(command)
    assert out.private and "**Orc**" in out.public


@every_system
@pytest.mark.parametrize("way", ["away from Orcs", "Orcs"])
async def test_a_move_counts_no_hidden_npc_and_names_no_corpse(table, system, way):
    await fight_with(
        table,
        system,
        "/init add name:Orc count:3 at:90 m",
        "/init add name:Orc hidden:True at:60 m",
        "/damage target:Orc 1 amount:900",
    )
    out = await table.play(f"/move to:{way} character:Ash")
    assert "**Orc 2** and 2 others, and is now" in out.public and out.public.count("moves") == 1


async def test_a_charge_on_orders_tells_its_damage_and_who_did_it(table):
    await table.play("""
        /setup system:imperium
        as ann
        /character create name:Fang template:Bison Security
        as gm
        /map new size:8x4
        /map draw what:fog at:F1:H4
        /init join character:Fang at:A1
        /init add template:Worg figures:strike 90 at:G1
        /init begin
        /init set name:Fang initiative:99
        as ann
        /orders actions:pass
        as gm
        dice 60 100 3 3 100 100
    """)
    ran = await table.play("/orders")
    status = await table.play("as ann\n/status")
    for text in (ran.public, status.text):
        assert "**Worg** hits **Fang** for" in text
        assert "no damage" not in text and "unseen" not in text


@pytest.mark.parametrize(
    ("system", "before", "deed"),
    [
        ("imperium", "", "/attack target:Barry weapon:knife"),
        ("imperium", "", "/attack target:Barry weapon:knife from:B2"),
        ("imperium", "", "/gear give item:knife to:Barry"),
        ("imperium", "/damage target:Barry amount:60", "/action name:Treat target:Barry"),
        (
            "imperium",
            "/gear add item:Handcuffs character:Orc 2",
            "/gear use item:Handcuffs target:Barry",
        ),
        ("imperium", "/effect target:Barry name:Knocked out", "/gear loot target:Barry"),
        ("paraspace", "", "/attack target:Barry"),
        ("paraspace", "", "/attack target:Barry from:B2"),
        ("paraspace", "/damage target:Barry amount:30", "/action name:First Aid target:Barry"),
        ("gurps", "", "/attack target:Barry"),
        ("gurps", "", "/attack target:Barry from:B2"),
        ("gurps", "", "/action name:Grapple target:Barry"),
        ("gurps", "", "/action name:Feint target:Barry"),
    ],
)
async def test_it_is_no_secret_once_it_has_appeared(table, system, before, deed):
    await lurking(table, system)
    await table.play(f"{before}\n/init set name:Orc 2 initiative:200")
    out = await table.play(f"{deed} character:Orc 2")
    # In the Imperium the others may act before its melee phase.
    for _ in range(3):
        out = out if "appears at" in out.public else await table.play("/init next")
    _, appeared, after = out.public.partition("appears at")
    said = after.partition("⚔")[0] + (await table.play("as ann\n/status")).text
    assert appeared and "**Orc**" in after.partition("⚔")[0]
    assert "unseen" not in said and "Orc 2" not in said


async def test_revealing_counts_only_the_squares_that_had_fog(table):
    await table.play("/map new size:8x6\n/map draw what:fog at:G1:H1")
    assert "from 2 squares" in await table.play("/map draw what:reveal at:all")


@ASKING
@LURKERS_ATTACKS
async def test_it_is_not_named_until_it_appears(table, system, attack):
    out = await charge(table, system, attack)
    assert "No defence" in out.buttons
    assert "Someone unseen" in out.public and "Lurker" not in out.public
    status = await table.play("as ann\n/status")
    assert "No defence" in status.buttons and "Lurker" not in status
    assert "Lurker" not in await table.play("/log")
    out = await table.play("press No defence")
    assert "**Lurker 1** appears at B1" in out and "Lurker 2" not in out


async def test_only_a_gms_list_of_distances_counts_a_wall_under_fog(table):
    await armed(table, "paraspace", "wall at:D1", "fog at:C1:E1")
    assert "out of sight" not in await table.play("/map show")
    assert "out of sight" in await table.play("as gm\n/map show")


async def test_undoing_an_attack_from_the_fog_names_the_attack(table):
    await lurking(table, "paraspace")
    await table.play("/init set name:Orc 2 initiative:90")
    await table.play("dice 1 10 5 5\n/attack character:Orc 2 target:Barry")
    assert "appears at B1. **Barry** parries" in (await table.play("/undo")).public


@pytest.mark.parametrize("at", ["B3", "F4"])
async def test_an_npc_that_is_revealed_at_a_square_appears_only_there(table, at):
    await lurking(table, "paraspace")
    out = await table.play(f"/init set name:Orc 2 hidden:False at:{at}")
    assert f"**Orc** appears at {at}" in out.public and "C1" not in out.public
    assert "lost in the fog" not in out
