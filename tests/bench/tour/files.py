"""The commands that read or write files, or wait on the worker."""

import re

from tests.cogs.pictures.samples import RED, plain


def on_two(step):
    """The step on only two servers, since each waits for the worker to draw a chart."""

    async def shortened(server):
        return await step(server) if server < 2 else None

    return shortened


async def uploads(tour):
    type_, game = tour.type, tour.game

    async def use(who, action):
        await tour.use(who, action, "heavy")

    (portrait := tour.folder / "portrait.jpg").write_bytes(plain(RED, (1200, 1600), "JPEG"))
    await type_("ann", "/character portrait", file=portrait)
    await type_("ann", "/sheet", "/sheet, with a portrait")
    sheet = tour.keep_file((await type_("ann", "/character export"))[0])
    sheet.write_bytes(sheet.read_bytes().replace(b"notes: Tall", b"notes: Owes the guild"))
    await type_("ann", "/character import", file=sheet)
    await tour.use("gm", "preview")
    await tour.use("gm", "changes")
    await tour.use("gm", "decline")
    await tour.untimed("ann", "/character import", file=sheet)
    await tour.use("gm", "update")
    fresh = sheet.read_bytes().replace(b"notes: Owes the guild", b"notes: Tall")
    sheet.write_bytes(re.sub(rb"(?m)^xp: ", b"xp: 1", fresh))
    await tour.untimed("ann", "/character import", file=sheet)
    await tour.use("gm", "update-new")
    sheet.write_bytes(sheet.read_bytes().replace(b"name: Barry", b"name: Twin", 1))
    await tour.untimed("cat", "/character import", file=sheet)
    await tour.use("gm", "approve")
    await tour.time("/odds", on_two(tour.rig.typing("ann", "/odds dice:3d6 target:10")))
    await use("ann", "odds")
    forecast = tour.rig.typing("gm", "/forecast plays:10", template=game.foe)
    await tour.time("/forecast", on_two(forecast))
    pack = tour.keep_file((await type_("gm", "/homebrew download", name=game.weapon))[0])
    for action in ("unbrew", "brew"):
        await type_("gm", "/homebrew upload", file=pack)
        await use("gm", action)
    await type_("gm", "/homebrew save character:Barry name:Twin")
    await type_("gm", "/homebrew item name:Heirloom", like=game.weapon)
    await type_("gm", "/homebrew list")
    await type_("gm", "/homebrew remove name:Twin")


async def whole_server(tour):
    """These copy or rewrite a server's journal, so their cost follows its length."""
    type_ = tour.type
    game = tour.keep_file((await type_("gm", "/campaign export"))[0])
    for action in ("no-campaign", "campaign"):
        await type_("gm", "/campaign import", file=game)
        await tour.use("gm", action, "heavy")
    await type_("ann", "/log export:true", "heavy /log, exported")
    await type_("ann", "/privacy policy")
    await type_("ann", "/privacy export")
    for action in ("no-erase", "erase"):
        await type_("ann", "/privacy erase")
        await tour.use("ann", action, "heavy")
