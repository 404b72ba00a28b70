"""Five people who choose at random what to do next, in fights and between them."""

import re
from collections import Counter

from discord import AppCommandOptionType as Kind

from tests.cogs.games import EVERY_SYSTEM, PARTY, make_party, set_option, stored
from tests.cogs.party.holdings import MONEY
from tests.cogs.pictures.samples import plain
from tests.cogs.random_games import lines
from tests.cogs.random_games.errands import ERRANDS
from tests.cogs.random_games.players import INSIDER, Players
from tests.cogs.random_games.steps import controls_in, name_of


class RandomGame(Players):
    def __init__(self, table, system, seed, checks, *, on_map):
        super().__init__(table, system, seed, checks)
        self.on_map = on_map

    async def set_up(self):
        table, chance = self.table, self.random
        for name, content in {
            "picture.png": plain((200, 30, 30)),
            "plan.txt": lines.PLAN.encode(),
            "list.txt": b"Rain\n[[d6]] crows\nA comet",
            "pack.yaml": f"name: Extra\nsystem: {self.system}\n{lines.PACK}".encode(),
        }.items():
            (table.folder.path / name).write_bytes(content)
        await make_party(table, self.system)
        await table.play(f"in private\nallow {INSIDER}\nin table")
        await set_option(table, "deadline", "1 hour")
        await set_option(table, "nudge", "10 minutes")
        for option in ("sides", "trust", "ahead"):
            if chance.random() < 0.3:
                await set_option(table, option, "on")
        await table.play(f"""
            /gear add item:9 Idol how:custom character:party
            /gear add item:500 {MONEY[self.system]} character:party
            /homebrew table name:Omens file:list.txt players:true
        """)
        if self.system == "paraspace":
            for name in PARTY.values():
                await table.play(f"/character set character:{name} field:LCK value:3")
        await self.do("/party", "/party")
        for person in PARTY:
            if person in ("cat", "dan"):
                await self.type("/character create name:{new} template:?", person, "table")
                await self.type("/character use character:{last}", person, "table")
            await self.type("/character set field:notes value:{note}", person, "table")
        await self.type("/xp award amount:400", "gm", "table")
        if chance.random() < 0.6:
            await self.open_fight("private")
        await self.open_fight("table")

    async def open_fight(self, place):
        figures = lines.FIGURES[self.system]
        if place == "table" and self.used["/encounter save"] and self.random.random() < 0.4:
            await self.type("/encounter start name:?", "gm", place)
            return
        script = ["/init start"]
        if self.on_map and place == "table":
            script.append(f"/map new file:plan.txt fog:{self.random.random() < 0.4}")
        if place == "private":
            script += ["/init add name:{npc}", "/init join character:{insider}"]
        else:
            script += [
                "/init join character:party",
                "/init add name:{npc} template:?",
                "/init add name:Goblin count:2",
                "/gear add item:4 Idol how:custom character:Goblin 1",
                f"/init add name:{{npc}} figures:{figures}, notes {{note}}",
                "/init add name:{hidden} hidden:true",
            ]
        script.append("/init begin" + self.random.choice(["", "", " surprised:NPCs"]))
        for line in script:
            await self.type(line, "gm", place)

    async def play(self, steps):
        for _ in range(steps):
            step = await self.act()
            while step:
                await self.probe(step)
                step = await self.follow(step)

    async def probe(self, step):
        # The simulation cannot send a form whose message has been deleted meanwhile.
        for check in () if step.out.form else self.checks:
            await check.probe(step)

    async def finish(self):
        for check in self.checks:
            await check.finish()

    # Choosing what to do.

    async def act(self):
        chance = self.random.random()
        if chance < 0.015:
            return await self.do(self.random.choice(["wait 11m", "wait 61m", "wait 26h"]), "wait")
        if chance < 0.02:
            return await self.do("restart", "restart")
        if chance < 0.03:
            return await self.run_errand(self.random.choice(ERRANDS), probed=True)
        if chance < 0.035:
            with self.speaking("gm", "private"):
                return await self.do(f"{self.random.choice(['allow', 'deny'])} {INSIDER}", "access")
        if chance < 0.05:
            return await self.race()
        if chance < 0.055:
            other = self.random.choice(EVERY_SYSTEM)
            return await self.type(f"/setup system:{other} here:true", "gm", "side")
        if chance < 0.065:
            lacking = self.random.choice(["", "", "", "Send Messages", "Attach Files, Embed Links"])
            with self.speaking("gm", "table"):
                return await self.do(f"withhold {lacking}", "withhold")
        if chance < 0.27 and self.controls:
            recent = self.random.choice([6, 12, 60])
            return await self.use(self.least_used(self.controls[-recent:]))
        place = self.random.choice(
            ["table"] * 16 + ["private"] * 2 + ["side", "side", "thread", "dm"]
        )
        fight = place != "dm" and (await stored(self.table, place)).fight
        if place in ("table", "private") and chance > (0.985 if fight else 0.95):
            return await (self.end_fight(place) if fight else self.open_fight(place))
        if fight and fight.slots and self.random.random() < 0.45:
            up = await self.likely_person(place, up=0.9)
            return await self.type(self.random.choice(lines.FIGHTING), up, place)
        person = await self.likely_person(place)
        if place == "dm" or self.random.random() < 0.35:
            return await self.type(self.any_command(person, place), person, place)
        kinds = [lines.PLAYING, lines.PLAYING, lines.PRYING]
        if person == "gm":
            kinds = [lines.RUNNING_THE_GAME] * 2
            if fight:
                kinds += [lines.RUNNING_A_FIGHT] * 4 + [lines.ON_A_MAP] * bool(fight.map)
        elif fight:
            kinds.append(lines.FIGHTING)
        return await self.type(self.random.choice(self.random.choice(kinds)), person, place)

    async def race(self):
        """Two people act at the same moment."""
        scripts = []
        for person in ("gm", await self.likely_person("table", up=0.9)):
            self.table.person, self.table.place = person, "table"
            line = self.random.choice([line for line in lines.FIGHTING if "?" not in line])
            scripts.append(f"as {person}\n{await self.filled(line)}")
        print(f"# at once: {scripts}")
        for script, out in zip(scripts, await self.table.race(*scripts), strict=True):
            await self.record("race", out, script)

    async def end_fight(self, place):
        if self.random.random() < 0.7:
            await self.type("/damage target:NPCs amount:500", "gm", place)
        return await self.type("/init end", "gm", place)

    async def follow(self, step):
        """People mostly fill in a form, and often go on with a reply that only they can see."""
        result = step.out.result
        self.table.person, self.table.place = result.person, result.place
        if result.form and self.table.open_form():
            return await self.fill()
        theirs = [c for c in controls_in(step.out) if c.audience == {result.person}]
        if theirs and self.random.random() < 0.7:
            return await self.use(self.least_used(theirs))
        return None

    async def run_errand(self, errand, *, probed=False):
        step = None
        for row in errand.strip().splitlines():
            who, line = row.split(maxsplit=1)
            person, _, place = who.partition("@")
            self.table.person, self.table.place = person, place or "table"
            if line.startswith(">"):
                name, _, label = line[1:].partition(" ")
                found = [c for c in self.controls if c.name == name and person in c.audience]
                found = [c for c in found if label in str(c.component)]
                step = found and await self.use(found[-1], person=person, label=label)
            elif line.startswith("press"):
                key = await self.filled(line.split()[1])
                step = await self.record(name_of(key), await self.table.press_id(key))
            elif line.startswith("fill"):
                step = step and step.out.form and await self.fill(line[4:])
            else:
                step = await self.type(line, person, self.table.place)
            if not step:
                print(f"# not on offer: {row.strip()}")
            elif probed:
                await self.probe(step)
        # A face that the errand did not get to use may not fit the next die.
        self.table.dice.faces.clear()

    async def reach(self, controls):
        """Run the errands that lead to any of these controls which this game has yet to use."""
        for errand in ERRANDS:
            if set(re.findall(r" >(\S+)", errand)) & set(controls) - self.used.keys():
                await self.run_errand(errand, probed=True)

    def least_used(self, controls):
        names = Counter(control.name for control in controls)
        weights = [1 / names[c.name] / (1 + self.used[c.name]) ** 0.5 for c in controls]
        return self.random.choices(controls, weights)[0]

    def any_command(self, person, place):
        """A line for any command that Discord lists, with some of its options."""
        self.table.person, self.table.place = person, place
        listed = self.table.commands()
        if person != "gm" and self.random.random() < 0.8:
            listed = {k: v for k, v in listed.items() if not v["description"].startswith("GM:")}
        weights = [1 / (1 + self.used[f"/{name}"]) for name in listed]
        (name,) = self.random.choices(list(listed), weights)
        given = []
        for option in listed[name].get("options", ()):
            needed = option.get("required") or option["name"] in lines.ALWAYS.get(name, ())
            # A GM has no character of their own.
            likely = person == "gm" and option["name"] == "character"
            if needed or self.random.random() < (0.8 if likely else 0.15):
                given.append(f"{option['name']}:{self.random.choice(self.values(name, option))}")
        # Suggestions depend on the other options, so they are asked for last.
        return " ".join([f"/{name}", *sorted(given, key=lambda one: one.endswith("?"))])

    def values(self, command, option):
        if (command, option["name"]) == ("setup", "system"):
            return [self.system]
        if Kind(option["type"]) is Kind.boolean:
            return ["true", "false"]
        known = lines.values_for(command, option["name"])
        return known + ["?"] * (len(known) or 1) * bool(
            option.get("autocomplete") or option.get("choices")
        )
