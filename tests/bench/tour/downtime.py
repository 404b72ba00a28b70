"""What a table does between fights."""

from tests.wire.payloads import PEOPLE, user

PROSE = "Barry leans on the bar, and *listens* for a long while before he answers. "


async def settling_in(tour):
    type_, use, game = tour.type, tour.use, tour.game
    await use("gm", "option", values=["nudge"])
    await use("gm", "setup")
    await use("gm", "option", values=["nudge"])
    await use("gm", "value")
    await tour.untimed("gm", "/setup gm:dan")
    await use("gm", "ungm")
    await type_("ann", "/help")
    await use("ann", "help", values=["Fights"])
    await type_("ann", "/macro save name:sword dice:2d8+3")
    await type_("ann", "/macro list")
    await type_("ann", "/macro delete name:sword")
    await type_("ann", "/lookup", name=game.weapon)
    await type_("ann", "/sheet")
    await use("ann", "share")
    await use("ann", "sheet", label="Skills")
    ann = {"users": {str(PEOPLE["ann"]): user("ann")}}
    await tour.time(
        "/Character sheet", lambda s: tour.rig.use_app("bob", "Character sheet", s, ann)
    )
    await type_("ann", "/character list")
    await type_("ann", "/character set field:notes value:Tall")
    await type_("ann", "/character use character:Barry")
    await type_("cat", "/character create name:Zed", "/character create (builder)")
    for _ in range(3):
        await use("cat", "build")
    await tour.fill("cat", "build", await use("cat", "blanks"))
    await use("cat", "afresh")
    await use("cat", "draft")
    await tour.press_unoffered("cat", "finish", "afresh")
    await tour.untimed("cat", "/character create name:Spare", template=game.hero)
    await type_("cat", "/character rename name:Extra")
    await type_("cat", "/character give player:dan")
    await type_("dan", "/character delete character:Extra")
    await use("dan", "delete")
    await type_("gm", "/call", skill=game.skill)
    await use("ann", "called")
    await use("ann", "luck")
    checked = await tour.untimed("ann", "/check", skill=game.skill)

    def details(server):
        message = checked[server].messages[-1]
        return tour.rig.use_app("ann", "Details", server, {"messages": {message["id"]: message}})

    await tour.time("/Details", details)
    await type_("gm", "/correct modifier:2")
    await type_("gm", "/xp award amount:2000")
    await tour.undo()
    await type_("gm", "/redo")
    # After a plain roll, /undo asks first.
    await tour.untimed("gm", "/roll dice:d6")
    await tour.undo()
    await use("gm", "undo")
    await tour.untimed("gm", "/redo")
    await type_("ann", "/xp options")
    advances = await tour.rig.choices("ann", "/xp attempt", "advance")
    await type_("ann", "/xp attempt", advance=advances[0] if advances else game.skill)
    await use("ann", "answer")
    await type_("ann", "/xp log")


async def possessions(tour):
    type_, weapon, armour = tour.type, tour.game.weapon, tour.game.armour
    await type_("gm", "/gear add character:Barry", item=weapon)
    await tour.untimed("gm", "/gear add character:Barry", item=armour)
    for verb, item in (("buy", weapon), ("sell", weapon), ("wear", armour), ("remove", armour)):
        await type_("ann", f"/gear {verb}", item=item)
    # Mira does these, so that Barry fights with what he began with.
    await tour.untimed("gm", "/gear add character:Mira", item=weapon)
    for verb in ("equip", "reload", "stow", "use"):
        await type_("bob", f"/gear {verb}", item=weapon)
    await type_("ann", "/gear give to:Mira", item=armour)
    await type_("ann", "/gear drop", item=weapon)
    await type_("ann", "/gear list")
    await tour.untimed("gm", "/gear add character:Barry", item=armour)
    await type_("ann", "/gear give to:stash", "/gear give, to the stash", item=armour)
    await type_("ann", "/party")
    await type_("bob", "/cast", **tour.game.cast)
    await type_("gm", "/damage target:Mira amount:2")
    await type_("gm", "/rest hours:24")


async def posts(tour):
    type_, use, skill = tour.type, tour.use, tour.game.skill
    await type_("ann", "/say", text=PROSE)
    await tour.fill("ann", "reworded", await use("ann", "reword"), PROSE * 2)
    await type_("ann", "/say", "/say, with rolls", text=f"{PROSE}[[{skill}]] and [[2d6]]")
    await type_("ann", "/check", "/check, with words", skill=skill, say=PROSE)
    # Brackets are escaped, so this grows past what one card holds.
    longest = (f"{PROSE}<[]> " * 60)[:4000]
    await tour.fill("ann", "posted", await type_("ann", "/say", "/say, to open its form"), longest)
    await use("ann", "whole-post")
    await tour.untimed("ann", "/say", text="[[No such skill]]")
    await use("ann", "post")
    await tour.untimed("ann", "/say", text=f"[[{skill}]] and [[{skill}]]")
    await tour.untimed("gm", "/correct modifier:1")
    await use("gm", "correct")


async def story(tour):
    type_, use = tour.type, tour.use
    await tour.untimed("gm", "/character create name:Innkeeper npc:true", template=tour.game.foe)
    await type_("gm", "/character introduce character:Innkeeper")
    rows = "1-3 [[2d4]] wolves\n4-5 A pedlar\n6 Nothing"
    form = await type_("gm", "/homebrew table name:Road", "/homebrew table, to open its form")
    await tour.fill("gm", "table", form, "Road", rows)
    # A table that is refused can be opened again.
    await tour.rig.each(lambda s: tour.rig.submit("gm", form[s], s, "Bad", "[[No such table]]"))
    await use("gm", "table-form")
    await type_("gm", "/table name:Road")
    await type_("ann", "/log character:Barry", "heavy /log, of a character")
    await type_("ann", "/log search:Barry", "heavy /log, with a search")
    await use("ann", "found", "heavy")
