"""Five people who type, press and fill in at random, with checks that watch every step."""

import random
import re
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product

import yaml
from discord import AppCommandOptionType as Kind
from discord import ComponentType
from discord.app_commands import ContextMenu, Group
from simcord.components import walk_components

from bot.playtest.controls import fields_of, kind_of, preset_of
from cogs.runtime import routing
from cogs.ui.messages import unrouted
from rules.dice.source import SeededSource
from rules.service.journal import entries
from rules.service.storage.documents import CHARACTER, FIGHT
from tests.cogs.games import PARTY, documents, make_party, set_option, stored
from tests.cogs.party.holdings import MONEY
from tests.cogs.pictures.samples import plain
from tests.cogs.random_games import lines
from tests.cogs.random_games.errands import ERRANDS
from tests.table import Out

PEOPLE = ["gm", *PARTY]
# Besides the GM, only this player can view the channel called `private`.
INSIDER = "dan"
# How the names begin of NPCs, of hidden ones, and of whatever belongs to the private channel.
NPC, HIDDEN, PRIVATE = "Gyr", "Zyx", "Qwo"
# Each of these ends much of the game, so it is seldom pressed.
DRASTIC = {"erase", "campaign", "delete", "end"}


@dataclass
class Step:
    """One thing that somebody did, and the stored game on each side of it."""

    # A command's name, a control's name, or a word of the local table such as `wait`.
    name: str
    out: Out
    before: dict
    after: dict
    # What it added to the journal, oldest first.
    entries: list
    typed: str

    @property
    def replays(self):
        return [replay for entry in self.entries if (replay := entries.replay_of(entry))]


@dataclass
class Control:
    message: object
    component: dict
    place: str
    audience: frozenset

    @property
    def name(self):
        return name_of(self.component["custom_id"])


def name_of(custom_id):
    return unrouted(custom_id)[1].split(":")[1]


class Check:
    """Something that must hold. It fails by assertion."""

    def __init__(self, game):
        self.game, self.table = game, game.table

    async def watch(self, step):
        """Look at any step, whether a person or a check made it."""

    async def probe(self, step):
        """Try something after a person's step."""

    async def finish(self):
        """Try something at the end of the game."""


class RandomGame:
    def __init__(self, table, system, seed, checks, *, on_map):
        self.table, self.system, self.on_map = table, system, on_map
        self.random = random.Random(f"{system} {seed}")
        table.dice.then = SeededSource(seed)
        self.checks = [check(self) for check in checks]
        self.controls = []
        self.used = Counter()
        self.files = {"yaml": ["pack.yaml"], "campaign": ["pack.yaml"]}
        # No name is part of another, so a search for one finds nothing else.
        self._endings = ("".join(parts) for parts in product("bdfgklmnprstv", "aeiou", "bdgkmnpt"))
        self._documents, self._last_entry = {}, 0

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
            return await self.do(self.random.choice(["wait 61m", "wait 61m", "wait 26h"]), "wait")
        if chance < 0.02:
            return await self.do("restart", "restart")
        if chance < 0.03:
            return await self.run_errand(self.random.choice(ERRANDS), probed=True)
        if chance < 0.035:
            with self.speaking("gm", "private"):
                return await self.do(f"{self.random.choice(['allow', 'deny'])} {INSIDER}", "access")
        if chance < 0.25 and self.controls:
            recent = self.random.choice([6, 12, 60])
            return await self.use(self.least_used(self.controls[-recent:]))
        place = self.random.choice(["table"] * 16 + ["private"] * 2 + ["side", "thread", "dm"])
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

    def least_used(self, controls):
        names = Counter(control.name for control in controls)
        weights = [1 / names[c.name] / (1 + self.used[c.name]) ** 0.5 for c in controls]
        return self.random.choices(controls, weights)[0]

    async def likely_person(self, place, up=0.4):
        """`up` is the chance that it is whoever the fight is waiting for."""
        if place == "private":
            return self.random.choice(["gm", *self.insiders()])
        seen = await stored(self.table, "table" if place == "dm" else place)
        if seen.fight and seen.fight.slots and self.random.random() < up:
            awaited = seen.characters[(seen.fight.question or seen.fight.slots[0]).who]
            return self.table.world.name_of(awaited.owner) or "gm"
        return self.random.choice(["gm", "gm", *PEOPLE])

    def insiders(self):
        world = self.table.world
        return [INSIDER] if world.can_view(INSIDER, world.channels["private"].id) else []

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

    # Doing it.

    async def type(self, line, person, place):
        """Returns None if the line does not suit the place, or nothing was suggested for it."""
        table = self.table
        if place == "private" and line[1:].startswith(lines.PUBLISHING):
            return None
        if place == "private" and person not in ("gm", *self.insiders()):
            return None
        table.person, table.place = person, place
        if line.startswith("apps"):
            if not any(m.content and not m.is_ephemeral for m in table.in_sight()[0]):
                return None
            return await self.do(await self.filled(line), line[5:].partition(":")[0])
        line = await self.filled(line)
        while asked := re.search(r":\?(?= |$)", line):
            start, rest = line[: asked.start() + 1], line[asked.end() :]
            offered = (await self.do(f"suggest {start}", "suggest")).out.values
            offered = [str(value) for value in offered if self.may_say(str(value))]
            if not offered:
                return None
            line = f'{start}"{self.random.choice(offered)}"{rest}'
        return await self.do(line, self.command_in(line))

    def command_in(self, line):
        first, second, *_ = [*line.split(), ""]
        both = f"{first} {second}"
        return both if both[1:] in self.table.commands() else first

    def may_say(self, text):
        """Whoever names something of the private channel elsewhere gives it away themselves."""
        return '"' not in text and (self.table.place == "private" or PRIVATE not in text)

    async def filled(self, line):
        seen = await stored(self.table, "table" if self.table.place == "dm" else self.table.place)
        return re.sub(r"\{(\w+)\}", lambda found: self.blank(found[1], seen), line)

    def blank(self, key, seen):
        choose, person = self.random.choice, self.table.person
        private = PRIVATE if self.table.place == "private" else ""
        everyone = [
            one
            for one in seen.tx.all(CHARACTER).values()
            if self.may_say(one.name) and (person == "gm" or not one.hidden)
        ]
        match key:
            case "a" | "b":
                fighting = [c for c in everyone if seen.fight and c.id in seen.fight.combatants]
                among = fighting if fighting and self.random.random() < 0.85 else everyone
            case "pc":
                among = [one for one in everyone if not one.npc]
            case "insider":
                insider = self.table.world.users[INSIDER].id
                among = [one for one in everyone if one.owner == insider][-1:]
            case "new" | "npc" | "hidden" | "note":
                start = {"new": "Hal", "npc": NPC, "hidden": HIDDEN, "note": "Note"}[key]
                return f"{private or start}{next(self._endings)}"
            case "words":
                return f"{private}said{person}"
            case "character_file":
                return choose(self.files["yaml"][-3:])
            case "edited_file" | "renamed_file":
                return self.edited(self.files["yaml"][-1], renamed=key == "renamed_file")
            case "last":
                among = sorted(everyone, key=lambda one: one.id)[-1:]
            case "speech":
                return f"said{person} and" + "<" * 3000
            case "campaign_file":
                return self.files["campaign"][-1]
            case _:
                return {
                    "n": str(self.random.randint(1, 30)),
                    "square": f"{choose('ABCDEFGHIJKL')}{self.random.randint(1, 6)}",
                    "fight": str(seen.fight.id if seen.fight else 0),
                    "money": MONEY[self.system],
                    "person": choose(list(PARTY)),
                }[key]
        return choose(among).name if among else "Nobody"

    def edited(self, name, *, renamed):
        folder = self.table.folder.path
        sheet = yaml.safe_load((folder / name).read_text(encoding="utf-8"))
        if renamed:
            sheet["name"] = f"Hal{next(self._endings)}"
        else:
            sheet |= {"xp": self.random.randint(1, 30), "notes": ""}
        (folder / "edited.yaml").write_text(yaml.safe_dump(sheet), encoding="utf-8")
        return "edited.yaml"

    async def use(self, control, *, person=None, label=""):
        table, component = self.table, control.component
        gone = control.message.id not in table.env.backend.messages[control.message.channel_id]
        if gone or (control.name in DRASTIC and not person and self.random.random() < 0.8):
            return None
        person = person or await self.likely_person(control.place)
        if not (able := control.audience & table.world.audience(control.message)):
            return None
        table.person = person if person in able else min(able)
        table.place, values = control.place, None
        if "options" in component:
            options = [one for one in component["options"] if label in one["label"]]
            offered = [one["value"] for one in options if self.may_say(one["label"])]
            most = min(component.get("max_values", 1), len(offered))
            if most < (least := max(component.get("min_values", 1), 1)):
                return None
            values = self.random.sample(offered, self.random.randint(least, most))
        shown = component.get("label") or component.get("placeholder")
        print(f"> as {table.person} in {table.place}: {shown} {component['custom_id']} {values}")
        out = await table.use(control.message, component["custom_id"], values)
        return await self.record(control.name, out)

    async def fill(self, typed=""):
        """Send the open form with these answers, or else with random ones."""
        form = self.table.open_form()
        fields = [field for _, field in fields_of(form)]
        if not set(re.findall(r" (\w+):", typed)) <= {field["custom_id"] for field in fields}:
            typed = ""
        for field in () if typed else fields:
            key = field["custom_id"]
            needed = field.get("required", True) and not preset_of(field)
            if not needed and self.random.random() < 0.75:
                continue
            if kind_of(field) is ComponentType.checkbox:
                values = ["true", "false"]
            elif "options" in field:
                values = [o["label"] for o in field["options"] if self.may_say(o["label"])]
            else:
                values = lines.values_for("form", key) or ["{n}"]
            typed += f' {key}:"{self.random.choice(values)}"' if values else ""
        return await self.do(await self.filled(f"fill{typed}"), name_of(form["custom_id"]))

    async def do(self, line, name):
        print(f"# as {self.table.person} in {self.table.place}")
        return await self.record(name, await self.table.play(line), line)

    @contextmanager
    def speaking(self, person, place):
        before = self.table.person, self.table.place
        self.table.person, self.table.place = person, place
        yield
        self.table.person, self.table.place = before

    async def record(self, name, out, typed=""):
        seen = await stored(self.table)
        added = await seen.store.history(seen.caller.server, self._last_entry, replays=True)
        after = await documents(self.table, kinds=None)
        step = Step(name, out, self._documents, after, added, typed)
        self._documents = step.after
        self._last_entry = added[-1].id if added else self._last_entry
        self.used[name] += 1
        self.controls = [*self.controls[-60:], *controls_in(out)]
        for file, content in out.files.items():
            if (kept := self.files.get(file.rpartition(".")[2])) and "export" in name:
                kept.append(f"{len(kept)}-{file}")
                (self.table.folder.path / kept[-1]).write_bytes(content)
        for check in self.checks if step.before else ():
            await check.watch(step)
        return step

    async def fights(self):
        """Each fight, by the name of its place."""
        held = (await stored(self.table)).tx.all(FIGHT)
        channels = self.table.world.channels
        return {place: held[one.id] for place, one in channels.items() if one.id in held}


def controls_in(out):
    return [
        Control(post.message, one, post.place, post.audience)
        for post in out.posts
        if post.change != "deleted" and post.audience
        for one in walk_components(post.message.components)
        if "custom_id" in one and not one.get("disabled")
    ]


def everything_usable(table):
    """The name of each command, item of the Apps menu, button, menu and form."""
    tree = table.bot.tree
    commands = {
        f"/{one.qualified_name}" for one in tree.walk_commands() if not isinstance(one, Group)
    }
    apps = {one.name for one in tree.get_commands() if isinstance(one, ContextMenu)}
    return commands | apps | set(routing._CONTROLS)
