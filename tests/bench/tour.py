"""One game that uses every command, control and autocomplete, played on many servers in step."""

import re
from dataclasses import dataclass
from pathlib import Path

import cogs
from tests.wire.payloads import walk

# Rare and heavy by nature: they read files or a whole server, or wait on the worker.
HEAVY = ("/odds", "/forecast", "/homebrew", "/campaign", "/privacy", "/character import", "heavy")
# One command that plays everyone's attacks, so it is reported apart.
WHOLE_ROUND = "/orders, playing a whole Round"
TEXT = 3


@dataclass(frozen=True)
class Game:
    system: str
    hero: str
    foe: str
    skill: str
    weapon: str
    armour: str
    action: str
    # The edits that give a character a power and some Luck, then the options of its /cast.
    gifts: tuple[tuple[str, str], ...]
    cast: dict
    caster: str


GAMES = (
    Game(
        *("paraspace", "Warrior", "Small", "Stealth", "Revolver", "Kevlar Vest", "Move"),
        *((("LCK", "5"), ("funds", "9000")), {"power": "Magic Sight"}, "Sorcerer"),
    ),
    Game(
        *("imperium", "Wolf Scout", "Badger", "First Aid", "Rifle, Medium", "Leather Armour"),
        *(
            "Kneel",
            (("talent", "Telekinesis"), ("credits", "9000")),
            {"power": "Telekinesis", "amount": 1},
            "Wolf Scout",
        ),
    ),
    Game(
        *("gurps", "Guard", "Brute", "DX", "Sidearm", "Thick Hides", "Move"),
        *((), {"power": "Dread", "target": "Barry"}, "Adept"),
    ),
)


class Tour:
    def __init__(self, rig, game, fighters, folder, show=None):
        self.rig, self.game, self.fighters, self.folder = rig, game, fighters, folder
        self.show = show

    async def _time(self, name, step):
        replies = await self.rig.time(name, step)
        if self.show:
            sample = next((reply for reply in replies if reply), None)
            self.show(name, sample and (sample.text or str(sample.data)))
        return replies

    async def type(self, who, line, label="", **values):
        label = label or " ".join(word for word in line.split() if ":" not in word)
        return await self._time(label, self.rig.typing(who, line, **values))

    async def use(self, who, action, kind="control", **how):
        return await self._time(f"{kind} {action}", lambda s: self.rig.use(who, action, s, **how))

    async def fill(self, who, name, opened, *values):
        await self._time(f"control {name}", lambda s: self.rig.submit(who, opened[s], s, *values))

    async def untimed(self, who, line, **values):
        return (await self.rig.each(self.rig.typing(who, line, **values)))[0]

    def keep_file(self, reply):
        ((name, content),) = next(m["files"] for m in reply.messages if m.get("files")).items()
        (path := self.folder / name).write_bytes(content.encode("latin-1"))
        return path

    async def seat(self):
        await self.type("gm", f"/setup system:{self.game.system}")
        await self.type("ann", "/character create name:Barry", template=self.game.hero)
        await self.untimed("bob", "/character create name:Mira", template=self.game.caster)
        for field, value in self.game.gifts:
            for name in ("Barry", "Mira"):
                await self.untimed("gm", "/character set", field=field, value=value, character=name)

    async def season(self):
        """Make Barry a veteran: 80 advances, 30 kinds of gear and 10 effects."""
        rig, slash = self.rig, self.rig.slash

        async def veteran(server):
            await slash("gm", "/xp award amount:200000 character:Barry", server=server)
            for typed in "aeioustrlnc" * 2:
                for advance in (await rig.choices("ann", "/xp attempt", "advance", typed, server))[
                    :4
                ]:
                    await slash("ann", "/xp attempt", server=server, advance=advance)
                    await rig.use("ann", "answer", server)
            for typed in "aeo":
                for item in (await rig.choices("gm", "/gear add", "item", typed, server))[:10]:
                    await slash("gm", "/gear add character:Barry", server=server, item=item)
            for number in range(10):
                await slash(
                    "gm", f"/effect target:Barry name:Boon{number} modifier:1", server=server
                )

        await rig.each(veteran)

    async def muster(self):
        await self.type("gm", "/init start")
        await self.use("ann", "join")
        count = self.fighters - 1
        await self.type("gm", "/init add name:Foe", template=self.game.foe, count=count)
        self.foe = "Foe 1" if count > 1 else "Foe"
        await self.use("gm", "begin")
        await self.untimed("gm", "/undo")
        await self.type("gm", "/init begin")
        await self.type("gm", "/init set name:Barry initiative:60")

    async def main_work(self):
        """One pass over the work that has a target of its own. It leaves the fight as it was."""
        await self.type("ann", "/roll dice:3d6+2")
        await self.type("ann", "/check", skill=self.game.skill)
        await self.type("ann", "/check", "autocomplete /check skill", skill="a", focus="skill")
        await self.type("ann", "/attack", target=self.foe)
        await self.type("gm", "/undo")
        await self.type("gm", "/init next")
        await self.untimed("gm", "/undo")

    async def everything(self):
        await self.seat_extras()
        await self.possessions()
        await self.muster()
        for _ in range(3):
            await self.main_work()
        await self.autocompletes()
        await self.turns()
        await self.by_post()
        await self.wrap_up()
        await self.heavy()

    async def seat_extras(self):
        type_, use, game = self.type, self.use, self.game
        await use("gm", "option", values=["nudge"])
        await use("gm", "setup")
        await use("gm", "option", values=["nudge"])
        await use("gm", "value")
        await self.untimed("gm", "/setup gm:dan")
        await use("gm", "ungm")
        await type_("ann", "/help")
        await use("ann", "help", values=["Fights"])
        await type_("ann", "/macro save name:sword dice:2d8+3")
        await type_("ann", "/macro list")
        await type_("ann", "/macro delete name:sword")
        await type_("ann", "/lookup", name=game.weapon)
        await type_("ann", "/sheet")
        await use("ann", "share")
        await type_("ann", "/character list")
        await type_("ann", "/character set field:notes value:Tall")
        await type_("ann", "/character use character:Barry")
        await type_("cat", "/character create name:Zed", "/character create (builder)")
        for _ in range(3):
            await use("cat", "build")
        await self.fill("cat", "form", await use("cat", "blanks"))
        await use("cat", "afresh")
        await use("cat", "draft")
        await use("cat", "finish")
        await self.untimed("cat", "/character create name:Spare", template=game.hero)
        await type_("cat", "/character rename name:Extra")
        await type_("cat", "/character give player:dan")
        await type_("dan", "/character delete character:Extra")
        await use("dan", "delete")
        await type_("gm", "/call", skill=game.skill)
        await use("ann", "called")
        await use("ann", "luck")
        await self.untimed("ann", "/check", skill=game.skill)
        await type_("gm", "/correct modifier:2")
        await type_("gm", "/xp award amount:2000")
        await type_("ann", "/xp options")
        advances = await self.rig.choices("ann", "/xp attempt", "advance")
        await type_("ann", "/xp attempt", advance=advances[0] if advances else game.skill)
        await use("ann", "answer")
        await type_("ann", "/xp log")

    async def possessions(self):
        type_, weapon, armour = self.type, self.game.weapon, self.game.armour
        await type_("gm", "/gear add character:Barry", item=weapon)
        await self.untimed("gm", "/gear add character:Barry", item=armour)
        for verb, item in (("buy", weapon), ("sell", weapon), ("wear", armour), ("remove", armour)):
            await type_("ann", f"/gear {verb}", item=item)
        for verb in ("equip", "reload", "stow", "use"):
            await type_("ann", f"/gear {verb}", item=weapon)
            if verb == "equip":
                await self.untimed("gm", "/undo")
        await type_("ann", "/gear give to:Mira", item=armour)
        await type_("ann", "/gear drop", item=weapon)
        await type_("ann", "/gear list")
        await type_("bob", "/cast", **self.game.cast)
        await type_("gm", "/damage target:Mira amount:2")
        await type_("gm", "/rest hours:24")

    async def autocompletes(self):
        def leaves(node, path):
            for option in node.get("options", []):
                if option["type"] < TEXT:
                    yield from leaves(option, f"{path} {option['name']}")
                elif option.get("autocomplete"):
                    yield path, option["name"]

        for command in self.rig.commands:
            for path, option in leaves(command, f"/{command['name']}"):
                for who, typed in (("gm", ""), ("ann", "ar")):
                    step = self.rig.asking(who, path, option, typed)
                    await self.rig.time(f"autocomplete {path} {option}", step)

    async def turns(self):
        type_, use = self.type, self.use

        async def back():
            await self.untimed("gm", "/undo")

        for action, label in (("turn", "Hold"), ("turn", "Pass"), ("next", "Next")):
            await use("ann", action, label=label)
            await back()
        await type_("ann", "/init hold")
        await back()
        await type_("ann", "/action", name=self.game.action)
        await back()
        for action in ("attack", "weapon", "mode", "attack", "strike", "details"):
            await use("ann", action)
        await back()
        await type_("ann", "/defence standing:ask")
        await self.untimed("gm", "/attack target:Barry modifier:20", character=self.foe)
        await use("gm", "asked")
        await use("ann", "choose")
        await self.untimed("ann", "/defence standing:best")
        await type_("gm", "/heal target:Barry")
        await type_("gm", "/effect target:Barry name:Dazed modifier:-1 duration:3")
        await type_("gm", "/init show")
        await use("gm", "view")
        await type_("ann", "/log")
        await use("ann", "log")

    async def by_post(self):
        type_, use = self.type, self.use
        await type_("ann", "/status")
        await use("ann", "status")
        # With Barry up, the foes' orders wait for his.
        await self.untimed("gm", "/init end")
        await self.untimed("gm", "/init start")
        await self.untimed("ann", "/init join")
        await self.untimed(
            "gm", "/init add name:Foe", template=self.game.foe, count=self.fighters - 1
        )
        await self.untimed("gm", "/init begin")
        await self.untimed("gm", "/init set name:Barry initiative:60")
        await use("gm", "orders")
        await use("gm", "repeating")
        await self.fill("gm", "order", await use("gm", "orderform"), "attack")
        await type_("gm", "/orders")
        await type_("ann", "/orders", WHOLE_ROUND)
        await self.untimed("gm", "/undo")
        await self.untimed("gm", "/orders cancel:true")
        await self.untimed("gm", "/damage amount:5000", target=self.foe)
        await type_("gm", "/gear loot character:Barry", target=self.foe)
        await self.untimed("gm", "/init remove", name=self.foe)
        await type_("bob", "/init join")

    async def wrap_up(self):
        await self.type("gm", "/init remove name:Mira")
        await self.untimed("gm", "/damage target:NPCs amount:5000")
        await self.untimed("gm", "/init show")
        await self.use("gm", "end")
        await self.untimed("gm", "/undo")
        await self.type("gm", "/init end")
        await self.fill("gm", "awarded", await self.use("gm", "award"), "10")

        def by_dm(server):
            return self.rig.slash("ann", "/sheet", server=None)

        await self._time("/sheet (by DM)", by_dm)
        await self._time("control whose", lambda s: self.rig.use("ann", "whose", s, dm=True))

    async def heavy(self):
        type_, game = self.type, self.game

        async def use(who, action):
            await self.use(who, action, "heavy")

        sheet = self.keep_file((await type_("ann", "/character export"))[0])
        sheet.write_bytes(sheet.read_bytes() + b"notes: Owes the guild\n")
        await type_("ann", "/character import", file=sheet)
        await self.use("gm", "preview")
        await self.use("gm", "changes")
        await self.use("gm", "decline")
        await self.untimed("ann", "/character import", file=sheet)
        await self.use("gm", "update")
        sheet.write_bytes(sheet.read_bytes().replace(b"name: Barry", b"name: Twin", 1))
        await self.untimed("cat", "/character import", file=sheet)
        await self.use("gm", "approve")
        await type_("ann", "/odds dice:3d6 target:10")
        await use("ann", "odds")
        await type_("gm", "/forecast plays:10", template=game.foe)
        pack = self.keep_file((await type_("gm", "/homebrew download", name=game.weapon))[0])
        for action in ("unbrew", "brew"):
            await type_("gm", "/homebrew upload", file=pack)
            await use("gm", action)
        await type_("gm", "/homebrew save character:Barry name:Twin")
        await type_("gm", "/homebrew list")
        await type_("gm", "/homebrew remove name:Twin")

    async def whole_server(self):
        """These copy or rewrite a server's journal, so their cost follows its length."""
        type_ = self.type
        game = self.keep_file((await type_("gm", "/campaign export"))[0])
        for action in ("no-campaign", "campaign"):
            await type_("gm", "/campaign import", file=game)
            await self.use("gm", action, "heavy")
        await type_("ann", "/privacy policy")
        await type_("ann", "/privacy export")
        for action in ("no-erase", "erase"):
            await type_("ann", "/privacy erase")
            await self.use("ann", action, "heavy")


def control_names():
    sources = Path(cogs.__file__).parent.glob("*.py")
    return [n for path in sources for n in re.findall(r'@control\("([\w-]+)"', path.read_text())]


def command_names(commands):
    for command in commands:
        children = [node for node in walk(command.get("options", [])) if node.get("type") == 1]
        yield from [f"/{command['name']} {c['name']}" for c in children] or [f"/{command['name']}"]
