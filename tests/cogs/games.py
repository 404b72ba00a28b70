"""Ready-made tables in each system, and a look at what the bot has stored."""

from rules.core.text.names import fold
from rules.service.context import Caller
from rules.service.storage.documents import CHARACTER, JOURNALLED
from rules.systems import SYSTEMS

EVERY_SYSTEM = list(SYSTEMS)
PARTY = {"ann": "Ash", "bob": "Bram", "cat": "Cole", "dan": "Dara"}
# ParaSpace fights that have begun. In this one Barry is past all that Odile can do for him.
FIRST_AID = """
as ann
/character create name:Barry template:Warrior
as cat
/character create name:Odile template:Cleric
as gm
/init start
/init join character:party
/init add template:Goblin
/damage target:Barry amount:149
dice 10 10 1
/init begin
as cat
/orders actions:first aid on Barry say:Stay with me!
"""
ORCS = """
as ann
/character create name:Barry template:Warrior
as bob
/character create name:Wren template:Scout
as gm
/init start
/init join character:party
/init add template:Orc count:2
dice 9 8 2 1 9
/init begin
"""


async def stored(table, place="table"):
    """The service's own view of a channel, as a GM."""
    channel = table.world.channels[place]
    return await table.bot.service.read(Caller(channel.guild.id, channel.id, 1, manager=True))


async def documents(table, place="table", kinds=JOURNALLED):
    """The bytes of everything that undo restores, or with `kinds=None` of everything."""
    server = table.world.channels[place].guild.id
    snapshot = await table.bot.service.store.read(server)
    return {
        (kind, key): document.body
        for kind, those in snapshot.documents.items()
        for key, document in those.items()
        if kinds is None or kind in kinds
    }


async def character(table, name):
    everyone = (await stored(table)).tx.all(CHARACTER).values()
    return next(one for one in everyone if fold(one.name) == fold(name))


async def fight(table, place="table"):
    return (await stored(table, place)).fight


async def order_of_play(table):
    """Whose each Action still to come is."""
    seen = await stored(table)
    return [seen.characters[slot.who].name for slot in seen.fight.slots]


async def set_option(table, key, value):
    return await table.press_id(f"rk:value:0:{key}", values=[value], who="gm")


async def make_party(table, system, party=PARTY):
    """A character for each of these people, from the system's templates in turn."""
    await table.play(f"as gm\n/setup system:{system}")
    templates = (await table.play("as ann\nsuggest /character create name:x template:")).values
    for number, (person, name) in enumerate(party.items()):
        template = templates[number % len(templates)]
        await table.play(f'as {person}\n/character create name:"{name}" template:"{template}"')
    await table.play("as gm")


async def muster(table, system, party=PARTY, goblins=2):
    """A fight that is ready to begin."""
    await make_party(table, system, party)
    await table.play("/init start\n/init join character:party")
    if goblins:
        await table.play(f"/init add name:Goblin count:{goblins}")


async def line_up(table, *names):
    """Begin a GURPS fight, where each has one turn a Round, in this order.

    A name that is not in `PARTY` is an NPC's.
    """
    party = {person: name for person, name in PARTY.items() if name in names}
    await table.play("/setup system:gurps\n/init start")
    for person, name in party.items():
        await table.play(f"as {person}\n/character create name:{name} template:Guard\n/init join")
    await table.play("as gm")
    for name in names:
        if name not in party.values():
            await table.play(f"/init add name:{name}")
    await table.play("/init begin")
    for place, name in enumerate(names):
        await table.play(f"/init set name:{name} initiative:{50 - place}")
    return await table.play("/init show")
