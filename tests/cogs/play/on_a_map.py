"""A fight on a map, for tests that go through the commands."""

from tests.cogs.games import character, documents, fight

TEMPLATES = {"paraspace": "Warrior", "imperium": "Wolf Scout", "gurps": "Guard"}
# Figures that make one move 2 squares, and an NPC that outlasts a test.
PACE = {"paraspace": "", "imperium": "speed 4", "gurps": "move 2"}
TOUGH = {"paraspace": "hp 5000", "imperium": "con 900", "gurps": "HT 20"}


async def set_up(table, *draws, system="paraspace", goblin="J1", new=""):
    """Barry is up at A1, on an empty 20 by 12 map."""
    await table.play(f"""
        /setup system:{system}
        as ann
        /character create name:Barry template:{TEMPLATES[system]}
        as gm
        /map new {new}
        /init join character:Barry at:A1
        /init add name:Goblin at:{goblin} figures:{TOUGH[system]}
    """)
    if PACE[system]:
        await table.play(f"/init set name:Barry figures:{PACE[system]}")
    for line in draws:
        await table.play(line if line.startswith("/") else f"/map draw what:{line}")
    await table.play("/init begin\n/init set name:NPCs initiative:0")
    if system == "paraspace":
        # Their Actions come between his.
        await table.play("/init set name:Barry initiative:40\n/orders character:NPCs actions:pass")
    return await table.play("/init set name:Barry initiative:40\nas ann\n/init show")


async def square(table, name="Barry"):
    return (await fight(table)).combatants[(await character(table, name)).id].square.name


async def actions(table):
    return (await fight(table)).actions_left((await character(table, "Barry")).id)


async def refused(table, line):
    before = await documents(table)
    out = await table.play(line)
    assert out.private and await documents(table) == before
    return out
