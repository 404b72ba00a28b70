"""Characters and fights that the tests of several files start from."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party, muster, order_of_play

KEST_THEN_GM = "as ann\n/character create name:Kest template:Scout\nas gm\n"
DEADLINE = "as gm\n/setup\nchoose Deadline\nchoose 24 hours"
ORC_FIGURES = {"paraspace": "hp 5000", "imperium": "speed 10, con 900", "gurps": "move 5"}
# Barry's template, a melee weapon of his, the unit, and how far one Action takes him.
BARRYS = {
    "paraspace": ("Warrior", "Sword, Large", "m", 4),
    "imperium": ("Wolf Scout", "Fist", "m", 30),
    "gurps": ("Guard", "Watch Sword", "yd", 5),
}
PAIR = {"ann": "Ash", "bob": "Bram"}
REX = "/setup system:imperium\nas ann\n/character create name:Rex template:Gorilla Security\nas gm"
ODILE = "as cat\n/character create name:Odile template:Cleric\n"
START = "as gm\n/init start\n/init join character:party\n"
WREN = "as bob\n/character create name:Wren template:Scout\n"
# A GURPS archer who shoots at skill 12.
ASH_WITH_A_BOW = """
    /setup system:gurps
    as ann
    /character create name:Ash template:Guard
    as gm
    /character set character:Ash field:Skill value:Archery 12
    /gear drop item:Watch Sword character:Ash
    /gear drop item:Watch Shield character:Ash
    /gear add item:Hunting Bow character:Ash
    /gear equip item:Hunting Bow character:Ash
"""
FANG_LINES = """
    /setup system:imperium
    as ann
    /character create name:Fang template:Wolf Scout
    as gm
"""
FANG = "/setup system:imperium\nas ann\n/character create name:Fang template:Wolf Scout\nas gm"
SET_FANGS = "/character set character:Fang field:"
THUG = "/init start\n/init join character:party\n/init add name:Thug figures:con 90, speed 1"
TEMPLATES = {"paraspace": "Scout", "imperium": "Wolf Scout", "gurps": "Guard"}
SET_DEADLINE = "/setup\nchoose Deadline\nchoose 24 hours\n"
KEST_JOINS = KEST_THEN_GM + "/init start\n/init join character:party\n"
BARRY = "as ann\n/character create name:Barry template:Warrior\n"
every_system = pytest.mark.parametrize("system", EVERY_SYSTEM)
FANG_AS_ANN = "/setup system:imperium\nas ann\n/character create name:Fang template:Wolf Scout"
VIX = """
    /setup system:imperium
    as cat
    /character create name:Vix template:Gorilla Security
    as gm
    /gear add item:pump shotgun character:Vix
    /gear add item:50c character:Vix
    as cat
"""
ANNS_ZED = "as ann\n/character create name:Zed template:Sorcerer"
WREN_WITH_A_BOW = """as bob
/character create name:Wren template:Scout
/gear buy item:short bow
/gear buy item:20 arrows
/gear equip item:short bow
as gm
/init start
/init join character:party
/init add template:Goblin at:{}
dice 10 1 1
/init begin
/orders actions:pass
as bob"""
ZED = "as bob\n/character create name:Zed template:Sorcerer\nas gm\n"
WOLVES = """
    as ann
    /character create name:Brand template:Warrior
    /defence standing:ask
    as gm
    /init start
    /init join character:Brand
    /init add template:Wolf count:2
"""
TWO = {"ann": "Ash", "bob": "Bram"}
KEST = "as ann\n/character create name:Kest template:Scout"
VIX_THE_FOX = "/setup system:imperium\n/character create name:Vix template:Fox Security\n"
MIRAS_AMBUSH = """/setup system:gurps
    as ann
    /character create name:Mira template:Adept
    as gm
    /init start
    /init join character:party
    /init add name:Thug template:Brute
    /init begin surprised:NPCs
    as ann"""
# A Guard strikes at 13 less PD, parries at 10, has DR 2 and swings for 1d+1 cutting.
HIT, MISS, NO_PARRY = "4 4 3", "5 5 6", "5 5 5"
AWAKE_AND_DEADLY = """as ann
    /character create name:Brand template:Warrior
    as gm
    /gear add item:Potion of Wound Patching character:Brand
    /damage target:Brand amount:170 type:fatigue
    /heal target:Brand amount:1
    /rest hours:1
    press Rest anyway"""
ANNS_ZED_THEN_GM = "as ann\n/character create name:Zed template:Sorcerer\nas gm"
ASH = {"ann": "Ash"}
GUARD_AND_CLERK = """
    /setup system:imperium
    as ann
    /character create name:Fang template:Wolf Scout
    as gm
    /init start
    /init join character:Fang
    /init add name:Guard figures:con 40, speed 1
    /init add name:Clerk figures:con 40, speed 1, weapon Pistol, Medium
"""
BARRY_JOINS = """
    /setup system:gurps
    as ann
    /character create name:Barry template:Guard
    as gm
    /init start
    /init join character:party
"""
WOLF_AND_APE = """
    /setup system:imperium
    as ann
    /character create name:Fang template:Wolf Scout
    as bob
    /character create name:Grum template:Gorilla Security
    as gm
    /init start
    /init join character:party
    /init add name:Raider figures:strike 99, weapon Knife
    dice 10 5 1
    /init begin
"""
FANG_AND_RAIDER = f"""{FANG_LINES}
    /init start
    /init join character:party
    /init add name:Raider figures:con 90, speed 1, weapon Pistol, Medium at:20 m
"""
BEGIN = "dice 10 1\n/init begin"
WOLFS_AMBUSH = """
    as ann
    /character create name:Brand template:Warrior
    as gm
    /init start
    /init join character:party
    /init add template:Wolf at:10
    /init begin surprised:players
    as ann
    /orders
    as gm
    dice 9 1 5 1 5 5 5 5 5 5 5 5
"""
WREN_AND_BRUTE = """
    /setup system:gurps
    as bob
    /character create name:Wren template:Adept
    as gm
    /init start
    /init join character:party
    /init add template:Brute
    /init begin
"""
LURKERS_ATTACKS = pytest.mark.parametrize(
    "attack", ["/attack target:Ash character:Lurker 2", "/orders character:Lurker 2 target:Ash"]
)
RAZ = "/setup system:gurps\nas ann\n/character create name:Raz template:Guard\n/defence ask\n"
BRUTE_JOINS = "as gm\n/init start\n/init add template:Brute name:Thug\n/init join character:party\n"


async def hopeless_first_aid(table, then):
    return await table.play(f"""
        as cat
        /character create name:Odile template:Cleric
        /defence standing:ask
        as dan
        /character create name:Zev template:Sorcerer
        {DEADLINE}
        /damage target:Zev amount:85
        /init start
        /init join character:party
        /init add template:Goblin
        dice 1 1 10
        /init begin
        as cat
        /orders actions:first aid on Zev
        as gm
        dice 8 10
        /orders target:Odile
        {then}
    """)


async def burst(table, gun="Rifle, Assault", at="Thug 1, Thug 2"):
    """Ash has fired on several and missed, and is up again in Round 2."""
    await table.play(f"""
        /setup system:imperium
        as ann
        /character create name:Ash template:Wolf Scout
        as gm
        /gear add item:{gun} character:Ash
        /init start
        /init join character:Ash
        /init add name:Thug count:3 figures:con 200, speed 1
        /init begin
        /orders actions:pass repeat:True
        as ann
        dice 100
    """)
    return await table.play(f"/attack target:{at} weapon:{gun}")


async def face_off(table, system, more=""):
    """Barry is up, against an Orc."""
    await table.play(f"""
        /setup system:{system}
        as ann
        /character create name:Barry template:{BARRYS[system][0]}
        as gm
        /init start
        /init add name:Orc figures:"{ORC_FIGURES[system]}" {more}
        /init join character:Barry
    """)
    if system != "paraspace":
        field = "speed" if system == "imperium" else "move"
        await table.play(f"/character set character:Barry field:{field} value:{BARRYS[system][3]}")
    await table.play("/init begin\n/init set name:Orc initiative:0")
    await table.play("/init set name:Barry initiative:15\nas ann")


async def fight_with(table, system, *lines):
    """Ash is up, in a fight that these lines have set up."""
    await make_party(table, system, {"ann": "Ash"})
    await table.play("\n".join(["/init start", *lines, "/init join character:Ash", "/init begin"]))
    await table.play("/init set name:NPCs initiative:1\n/init set name:Ash initiative:90")
    return await table.play("/init show")


async def ash_faces_an_orc(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=0)
    await table.play("/init add name:Orc\n/init begin\n/init set name:Ash initiative:40")


async def gather(table, system):
    """A fight that has not begun, so that Bram's orders wait."""
    await muster(table, system, PAIR)
    await table.play("as bob")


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


async def drop(table, name):
    return await table.play(f"as gm\n/damage target:{name} amount:500")


async def rex_faces_thugs(table, *items, thugs=1):
    await table.play(REX)
    for item in items:
        await table.play(f"/gear add item:{item} character:Rex")
    await table.play(
        "/init start\n/init join character:Rex\n"
        f"/init add name:Thug count:{thugs} figures:con 60, speed 1\ndice 10 1 1\n/init begin"
    )
    await table.play("as ann")


async def corrected_round(table):
    """The Round's last hit is on Wren, and a correction leaves Odile bleeding as it ends."""
    await table.play(
        f"{ODILE}{WREN}{START}/init add template:Ogre figures:damage 35\n"
        "/init add template:Bandit\ndice 1 1 3 2\n/init begin\n"
        "/orders character:Odile actions:pass\n/orders character:Wren actions:pass\n"
        "/orders character:Bandit target:Wren\ndice 10 1 1 1 1 1 9 5 5 5 9\n"
        "/orders character:Ogre actions:attack Odile, pass modifier:-10\n"
        "as cat\n/status"
    )
    assert "for 19 damage" in await table.play("as bob\n/status")
    await table.play("as gm\ndice 10 4 8\n/correct modifier:0 character:Ogre")


async def lucky_pair(table):
    await make_party(table, "paraspace", PAIR)
    await table.play("/character set character:Bram field:luck value:3")


async def esper(table, talent, more=""):
    await table.play(
        f"{FANG}\n{SET_FANGS}talents value:{talent}\n{SET_FANGS}MS value:40\n{THUG}{more}"
    )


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


async def charge(table, system, attack):
    await make_party(table, system, {"ann": "Ash"})
    await table.play(
        """as ann
        /defence standing:ask
        as gm
        /map new size:8x3
        /map draw what:fog at:C1:H3
        /init join character:Ash at:A1
        /init add name:Lurker count:2 at:H1
        /map place who:Lurker 2 at:C1
        dice 1 1 6
        /init begin"""
    )
    while (await order_of_play(table))[0] != "Lurker 2":
        await table.play("/init next")
    return await table.play(f"dice 3 3 3\n{attack}")


async def duel(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("""
        /init start
        /init join character:Ash
        /init add name:Orc
        /init begin
        /init set name:Orc initiative:5
        /init set name:Ash initiative:9
    """)
