"""A table that plays the same game on many servers in step, and times what it is told to."""

from dataclasses import dataclass
from itertools import takewhile
from random import Random

from rules.systems import SYSTEMS
from tests.bench.rig import BUTTON, PRESS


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
    money: str

    @property
    def title(self):
        return SYSTEMS[self.system].title


GAMES = (
    Game(
        *("paraspace", "Warrior", "Small", "Stealth", "Revolver", "Kevlar Vest", "Move"),
        *((("LCK", "5"), ("funds", "9000")), {"power": "Magic Sight"}, "Sorcerer", "90 un"),
    ),
    Game(
        *("imperium", "Wolf Scout", "Badger", "First Aid", "Rifle, Medium", "Leather Armour"),
        *(
            "Kneel",
            (("talent", "Telekinesis"), ("credits", "9000")),
            {"power": "Telekinesis", "amount": 1},
            "Wolf Scout",
            "90 credits",
        ),
    ),
    Game(
        *("gurps", "Guard", "Brute", "DX", "Sidearm", "Thick Hides", "Move"),
        *((), {"power": "Dread", "target": "Barry"}, "Adept", "$90"),
    ),
)


class Tour:
    def __init__(self, rig, game, fighters, folder, show=None, map_side=0):
        self.rig, self.game, self.fighters, self.folder = rig, game, fighters, folder
        # With no `map_side`, its fights have no map.
        self.show, self.map_side = show, map_side
        self.foe = "Foe 1" if fighters > 2 else "Foe"

    async def time(self, name, step):
        replies = await self.rig.time(name, step)
        if self.show:
            sample = next((reply for reply in replies if reply), None)
            self.show(name, sample and (sample.text or str(sample.data)))
        return replies

    async def type(self, who, line, label="", **values):
        label = label or " ".join(takewhile(lambda word: ":" not in word, line.split()))
        return await self.time(label, self.rig.typing(who, line, **values))

    async def use(self, who, action, kind="control", **how):
        return await self.time(f"{kind} {action}", lambda s: self.rig.use(who, action, s, **how))

    async def fill(self, who, name, opened, *values):
        return await self.time(
            f"form {name}", lambda s: self.rig.submit(who, opened[s], s, *values)
        )

    async def press_unoffered(self, who, action, beside, *parts):
        """Press a control that this game is not offered.

        Its id starts as that of the control `beside` it does, such as with a fight's id.
        """

        async def press(server):
            if found := self.rig.control(who, beside, server):
                item, message = found
                custom_id = ":".join(["rk", action, item["custom_id"].split(":")[2], *parts])
                data = {"custom_id": custom_id, "component_type": BUTTON}
                return await self.rig.send_control(who, PRESS, data, server, message)
            return None

        await self.time(f"control {action}", press)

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
        if self.map_side:
            await self.lay_map()
        await self.use("gm", "begin")
        await self.undo()
        await self.type("gm", "/init begin")
        await self.type("gm", "/init set name:Barry initiative:60")

    async def lay_map(self):
        """Each server has ground of its own, so that none is drawn from another's kept picture."""
        side, chance = self.map_side, Random(1)
        await self.type("gm", "/map new", size=f"{side}x{side}")
        for what, count in (("wall", 60), ("rough", 30), ("cover", 10)):

            def draw(server, what=what, count=count):
                squares = (
                    f"{chance.choice('EFGHIJKLMNOP')}{chance.randint(3, 18)}" for _ in range(count)
                )
                return self.rig.typing("gm", "/map draw", what=what, at=", ".join(squares))(server)

            await self.time("/map draw", draw)
        # The far corner is taken, so that the picture is of the whole map.
        far = [("Foe 2", "T20")] * (self.fighters > 2)
        for who, at in [("Barry", "A1"), (self.foe, "A2"), *far]:
            await self.time("/map place", self.rig.typing("gm", f'/map place "who:{who}" at:{at}'))

    async def undo(self):
        await self.untimed("gm", "/undo")

    async def main_work(self):
        """One pass over the work that has a target of its own. It leaves the fight as it was."""
        await self.type("ann", "/roll dice:3d6+2")
        await self.type("ann", "/check", skill=self.game.skill)
        await self.type("ann", "/check", "autocomplete /check skill", skill="a", focus="skill")
        await self.type("ann", "/attack", target=self.foe)
        await self.type("gm", "/undo")
        await self.type("gm", "/init next")
        await self.undo()
