"""Typing a line, using a control or filling in a form, with random values for what is left open."""

import random
import re
from collections import Counter
from contextlib import contextmanager
from itertools import product

import yaml
from discord import ComponentType

from bot.playtest.lines.controls import fields_of, kind_of, preset_of
from rules.dice.source import SeededSource
from rules.service.storage.documents import CHARACTER, FIGHT
from tests.cogs.games import PARTY, documents, stored
from tests.cogs.party.holdings import MONEY
from tests.cogs.random_games import lines
from tests.cogs.random_games.steps import Step, controls_in, name_of

PEOPLE = ["gm", *PARTY]
# Besides the GM, only this player can view the channel called `private`.
INSIDER = "dan"
# How the names begin of NPCs, of hidden ones, and of whatever belongs to the private channel.
NPC, HIDDEN, PRIVATE = "Gyr", "Zyx", "Qwo"
# Each of these ends much of the game, so it is seldom pressed.
DRASTIC = {"erase", "campaign", "delete", "end"}


class Players:
    """Carries out each step, and shows it to the checks."""

    def __init__(self, table, system, seed, checks):
        self.table, self.system = table, system
        self.random = random.Random(f"{system} {seed}")
        table.dice.then = SeededSource(seed)
        self.checks = [check(self) for check in checks]
        self.controls = []
        self.used = Counter()
        self.files = {"yaml": ["pack.yaml"], "campaign": ["pack.yaml"]}
        # No name is part of another, so a search for one finds nothing else.
        self._endings = ("".join(parts) for parts in product("bdfgklmnprstv", "aeiou", "bdgkmnpt"))
        self._documents, self._last_entry = {}, 0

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

    def may_name(self, character):
        return self.may_say(character.name) and (self.table.person == "gm" or not character.hidden)

    async def filled(self, line):
        seen = await stored(self.table, "table" if self.table.place == "dm" else self.table.place)
        return re.sub(r"\{(\w+)\}", lambda found: self.blank(found[1], seen), line)

    def blank(self, key, seen):
        choose, person = self.random.choice, self.table.person
        private = PRIVATE if self.table.place == "private" else ""
        everyone = list(filter(self.may_name, seen.tx.all(CHARACTER).values()))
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
            case "edited_file" | "renamed_file" | "described_file":
                return self.edited(self.files["yaml"][-1], key)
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

    def edited(self, name, how):
        folder = self.table.folder.path
        sheet = yaml.safe_load((folder / name).read_text(encoding="utf-8"))
        if how == "renamed_file":
            sheet["name"] = f"Hal{next(self._endings)}"
        elif how == "described_file":
            sheet["description"] = f"Tall{next(self._endings)}"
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
