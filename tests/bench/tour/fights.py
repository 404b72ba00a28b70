"""What a table does in a fight."""

from tests.bench.tour.downtime import PROSE

# One command that plays everyone's attacks, so it is reported apart.
WHOLE_ROUND = "/orders, playing a whole Round"


async def turns(tour):
    type_, use = tour.type, tour.use

    for action, label in (("turn", "Hold"), ("turn", "Pass"), ("next", "Next")):
        await use("ann", action, label=label)
        await tour.undo()
    await type_("ann", "/init hold")
    await tour.undo()
    await type_("ann", "/action", name=tour.game.action)
    await tour.undo()
    await tour.press_unoffered("ann", "attackwith", "attack", "")
    for action in ("attack", "weapon", "mode"):
        await use("ann", action)
    await tour.fill("ann", "terms", await use("ann", "terms"), "", "-1")
    for action in ("attack", "strike", "details"):
        await use("ann", action)
    await tour.undo()
    await type_("ann", "/defence standing:ask")
    await tour.untimed("gm", "/attack target:Barry modifier:20", character=tour.foe)
    await tour.press_unoffered("gm", "asked", "choose", "1")
    await use("ann", "choose")
    await tour.untimed("ann", "/defence standing:best")
    await type_("gm", "/heal target:Barry")
    await type_("gm", "/effect target:Barry name:Dazed modifier:-1 duration:3")
    await type_("gm", "/init show")
    await use("gm", "view")
    await type_("ann", "/log")
    await use("ann", "log")


async def offers(tour):
    """The prompt's buttons for things other than an attack, with a foe up and then a caster."""
    await tour.untimed("gm", "/init remove name:Barry")
    await tour.use("gm", "offers")
    await tour.untimed("gm", "/init remove name:NPCs")
    await tour.untimed("bob", "/init join")
    await tour.untimed("gm", "/init add name:Foe", template=tour.game.foe)
    await tour.untimed("gm", "/init set name:Mira initiative:99")
    await tour.untimed("gm", "/init next")
    await tour.fill("bob", "offered", await tour.use("bob", "offer"))


async def moves(tour):
    if not tour.map_side:
        await tour.type("ann", "/move to:away")
        await tour.undo()
        await tour.untimed("ann", "/attack weapon:Kick", target=tour.foe, range="60 m")
        await tour.use("ann", "closefrom")
        await tour.undo()
        return
    await tour.type("ann", "/move to:C1")
    await tour.undo()
    for action in ("withdraw", "close"):
        await tour.use("ann", action)
    for _ in range(2):
        await tour.undo()
    await tour.untimed("gm", "/map draw what:door at:B1")
    await tour.type("ann", "/map door")
    await tour.undo()
    await tour.type("gm", "/map show", "/map show, for a GM")
    await tour.type("ann", "/map show")
    await tour.use("ann", "whole-map")
    await tour.type("gm", "/map remove")
    await tour.undo()


async def first_release_panel(tour):
    for action, *parts in (("repeating", "1"), ("orderform", "0"), ("order", "0", "attack")):
        await tour.press_unoffered("gm", action, "orders", *parts)


async def by_post(tour):
    type_, use = tour.type, tour.use
    await type_("ann", "/status")
    await use("ann", "status")
    # With Barry up, the foes' orders wait for his.
    await tour.untimed("gm", "/init end")
    await tour.untimed("gm", "/init start")
    await tour.untimed("ann", "/init join")
    await tour.untimed("gm", "/init add name:Foe", template=tour.game.foe, count=tour.fighters - 1)
    if tour.map_side:
        await tour.lay_map()
    await tour.untimed("gm", "/init begin")
    await tour.untimed("gm", "/init set name:Barry initiative:60")
    await first_release_panel(tour)
    await tour.fill("gm", "ordered", await use("gm", "orders"))
    await type_("gm", "/orders")
    await type_("ann", "/orders", WHOLE_ROUND)
    await tour.untimed("ann", "/log")
    await use("ann", "blows")
    # Enough news for several pages.
    for _ in range(4):
        await tour.untimed("gm", "/say character:Barry", text="On and on. " * 70)
    await tour.untimed("ann", "/status")
    await use("ann", "statuses")
    await use("ann", "lastpage")
    await use("ann", "sameorders")
    # Blows that cannot miss, so that Barry's orders pause for his Luck.
    await tour.untimed("gm", "/heal target:Barry")
    await tour.untimed("ann", "/orders luck:true repeat:true modifier:-99")
    await tour.untimed("gm", "/orders modifier:30")
    await use("ann", "lucky")
    await tour.untimed("gm", "/orders cancel:true")
    await tour.untimed("ann", "/orders cancel:true")
    await tour.untimed("gm", "/damage amount:5000", target=tour.foe)
    await type_("gm", "/gear loot character:Barry", target=tour.foe)
    await tour.untimed("gm", "/init remove", name=tour.foe)
    await type_("bob", "/init join")


async def wrap_up(tour):
    await tour.type("gm", "/init remove name:Mira")
    await tour.untimed("gm", "/damage target:NPCs amount:5000")
    await tour.untimed("gm", "/init show")
    await tour.use("gm", "end")
    await tour.undo()
    await tour.type("gm", "/init end")
    await tour.fill("gm", "awarded", await tour.use("gm", "award"), "10")

    def by_dm(server):
        return tour.rig.slash("ann", "/sheet", server=None)

    await tour.time("/sheet (by DM)", by_dm)
    await tour.time("control whose", lambda s: tour.rig.use("ann", "whose", s, dm=True))


async def encounters(tour):
    type_, foe = tour.type, tour.game.foe
    loot = f"rope, lantern, {tour.game.money}"
    add = "/encounter add name:Ambush"
    await type_("gm", add, template=foe, called="Foe", count=min(tour.fighters - 1, 90))
    await tour.untimed("gm", add, template=foe, called="Lookout")
    await type_("gm", "/encounter remove name:Ambush npc:Lookout")
    await type_("gm", "/encounter set name:Ambush", opening=PROSE, loot=loot)
    if side := tour.map_side:
        await type_("gm", "/encounter map name:Ambush party_at:A1:B3", size=f"{side}x{side}")
    await type_("gm", "/encounter list")
    await type_("gm", "/encounter show name:Ambush")
    await type_("gm", "/encounter start name:Ambush")
    await type_("gm", "/encounter save name:Again")
    await type_("gm", "/encounter delete name:Again")
    await tour.untimed("gm", "/damage target:NPCs amount:5000")
    await type_("gm", "/init end", "/init end, with spoils")
    for action in ("claim", "claimed"):
        await tour.use("bob", action)
    await tour.use("gm", "split")
    # With a foe still standing, the loot waits for the GM.
    await tour.untimed("gm", "/encounter start name:Ambush")
    await tour.untimed("gm", "/init end")
    await tour.use("gm", "release")
