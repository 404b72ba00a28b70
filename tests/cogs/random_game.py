"""One fight played at random, in which every change can later be undone in turn.

Whole games, with every command and several channels, are in `random_games/`.
"""

import random
import re

from simcord.components import walk_components

from rules.dice.source import SeededSource
from rules.service.journal import entries
from rules.service.journal.history import History
from rules.service.journal.undo import is_private
from rules.service.storage.documents import CHARACTER, FIGHT
from rules.service.storage.store import EVERYONE, GMS
from tests.cogs.games import PARTY, documents, fight, muster, set_option, stored
from tests.cogs.random_games import checks

SECRET = "Zyxxy"
PEOPLE = ["gm", *PARTY]
# `{a}` and `{b}` are anyone in the fight. `?` at the end takes one of the bot's suggestions.
FOR_ANYONE = [
    *["/attack target:{a}"] * 6,
    *["/attack target:{a} weapon:?", "/attack target:{a} mode:?", "/attack target:{a} range:?"],
    *["/orders", "/orders repeat:true luck:true", "/orders target:{a}", "/orders cancel:true"],
    *["/orders actions:?", "/orders actions:hold, attack, pass", "/orders weapon:?"],
    *["/action target:{a} name:?", "/action name:?", "/cast target:{a} power:?"],
    *["/move to:{a}", "/move to:away from {a}"],
    *["/init next", "/init next all:true", "/init hold", "/init join", "/init show"],
    *["/check skill:?", "/check against:{a} skill:?", "/check secret:me skill:?"],
    *["/check secret:gm skill:?", "/defence standing:ask", "/defence standing:?"],
    *["/gear equip item:?", "/gear stow", "/gear reload", "/gear loot target:{a}"],
    *["/gear drop item:?", "/xp attempt advance:?", "/status", "/log", "/sheet character:{a}"],
]
FOR_THE_GM = [
    *["/init next"] * 4,
    *["/attack target:{a} character:{b}", "/correct modifier:+5", "/correct modifier:-4"],
    *["/correct modifier:+1 character:{a}", "/damage target:{a} amount:{n}", "/heal target:{a}"],
    *["/damage target:{a} amount:500", "/effect target:{a} name:Hex modifier:-2 duration:1"],
    *["/init add name:Orc", "/init add name:Lurker hidden:true", "/init remove name:{a}"],
    *["/init set name:Lurker hidden:false", "/init set name:{a} initiative:{n}"],
    *["/init set name:{a} side:Players", "/init set name:{a} side:Wolves", "/xp award amount:300"],
    *["/defence character:{a} standing:ask", "/init join character:party", "/init begin"],
    *["/orders character:{a} repeat:true", "/init hold character:{a}", "/sheet character:{a}"],
]
# These open a form, or would end the game early.
NOT_PRESSED = ("rk:end", "rk:award", "rk:orderform", "rk:share")


async def without_orders(table):
    """Undo keeps the orders that players have given since, and restores everything else."""
    found = await documents(table)
    for key in [key for key in found if key[0] == FIGHT.name]:
        found[key] = checks.without_orders(FIGHT.decode(found[key]))
    return found


class RandomGame:
    def __init__(self, table, seed):
        self.table, self.random = table, random.Random(seed)
        table.dice.then = SeededSource(seed)
        # The documents before each change that is still standing.
        self.history = []
        self.controls = []

    async def set_up(self, system, party=PARTY, goblins=3):
        table = self.table
        await muster(table, system, party, goblins)
        if system == "paraspace":
            for name in party.values():
                await table.play(f'/character set character:"{name}" field:LCK value:3')
        await table.play(f"/init add name:{SECRET} hidden:true")
        if self.random.random() < 0.3:
            await set_option(table, "sides", "on")
        await set_option(table, "deadline", "1 hour")
        seen = await stored(table)
        self.luck = {c.id: seen.system.luck_left(c) for c in seen.characters.values() if c.owner}
        surprised = self.random.choice(["", "", " surprised:NPCs", " surprised:Players"])
        await self.watch(table.play(f"/init begin{surprised}"))

    async def play(self, steps):
        for _ in range(steps):
            chance = self.random.random()
            if chance < 0.08 and len(self.history) > 1:
                await self.undo()
            elif chance < 0.09:
                await self.watch(self.table.play("wait 61m"))
            elif chance < 0.3 and any(c[0].startswith("rk:luck") for c in self.controls[-12:]):
                await self.spend_luck()
            elif chance < 0.45 and self.controls:
                await self.press()
            else:
                await self.type()

    async def type(self):
        table, choose = self.table, self.random.choice
        person = await self.likely_person()
        line = choose(FOR_ANYONE + FOR_THE_GM if person == "gm" else FOR_ANYONE)
        seen = await stored(table)
        names = [c.name for c in seen.tx.all(CHARACTER).values() if person == "gm" or not c.hidden]
        a, b = (f'"{choose(names)}"' for _ in "ab")
        line = line.format(a=a, b=b, n=self.random.randint(1, 30))
        await table.play(f"as {person}")
        if line.endswith("?"):
            offered = await self.watch(table.play(f"suggest {line[:-1]}"))
            if not offered.values:
                return
            line = f'{line[:-1]}"{choose(offered.values)}"'
        await self.watch(table.play(line))

    async def press(self):
        custom_id, values, reader = self.random.choice(self.controls[-8:])
        await self.table.play(f"as {reader or await self.likely_person()}")
        chosen = [self.random.choice(values)] if values else None
        await self.watch(self.table.press_id(custom_id, values=chosen))

    async def spend_luck(self):
        offered = [c for c in self.controls[-12:] if c[0].startswith("rk:luck")]
        self.controls.remove(chosen := self.random.choice(offered))
        await self.table.play(f"as {chosen[2] or 'gm'}")
        await self.watch(self.table.press_id(chosen[0]))

    async def check_luck(self):
        """Every point that has gone is one that a standing entry says was spent."""
        seen = await stored(self.table)
        found = await seen.store.entries(
            seen.caller.server, seen.caller.channel, most=500, states=["live", "noted"]
        )
        played = [entry for entry in found if entry.replay and entry.id > self.history[0][1]]
        said = "".join(entries.text_of(entries.lines_of(entry), gm=True) for entry in played)
        for who, start in self.luck.items() if "LCK" not in said else ():
            hero = seen.characters[who]
            spent = len(re.findall(rf"\*\*{hero.name}\*\* spen(t a point of|ds) Luck", said))
            assert seen.system.luck_left(hero) == start - spent

    async def likely_person(self):
        seen = await stored(self.table)
        if seen.fight.slots and self.random.random() < 0.5:
            question = seen.fight.question
            up = seen.characters[question.who if question else seen.fight.slots[0].who]
            return self.table.world.name_of(up.owner) or "gm"
        return self.random.choice(["gm", *PEOPLE])

    async def latest(self):
        """The latest entry that the GM can undo: not someone's orders, or a private check."""
        seen, gm = await stored(self.table), self.table.world.users["gm"].id
        caller = seen.caller
        for entry in await seen.store.entries(
            caller.server, caller.channel, most=30, states=["live"]
        ):
            if entry.audience in (EVERYONE, GMS, gm):
                return entry.id
            if not is_private(await History(seen).whole(entry, entries.replay_of(entry))):
                return entry.id
        raise AssertionError("nothing can be undone")

    async def watch(self, action):
        before, latest = await without_orders(self.table), await self.latest()
        out = await action
        if await self.latest() != latest:
            self.history.append((before, latest))
        else:
            assert await without_orders(self.table) == before, "a change was not journalled"
        self.inspect(out)
        return out

    def inspect(self, out):
        for person in PARTY:
            assert SECRET not in out.seen_by(person)
        assert out.result.person == "gm" or SECRET not in str(out.choices)
        for post in out.posts:
            for one in walk_components(post.message.components) if post.change == "new" else ():
                if "custom_id" in one and not one["custom_id"].startswith(NOT_PRESSED):
                    values = [option["value"] for option in one.get("options", ())]
                    reader = min(post.audience) if post.message.is_ephemeral else ""
                    self.controls.append((one["custom_id"], values, reader))

    async def undo(self):
        before, latest = self.history.pop()
        await self.take_back()
        assert await self.latest() == latest
        assert await without_orders(self.table) == before

    async def take_back(self):
        out = await self.table.play("as gm\n/undo")
        if "Undo that" in out.buttons:
            out = await self.table.play("press Undo that")
        assert "Undone" in out, out
        self.inspect(out)

    async def play_out_the_round(self):
        """Whatever state the fight is in, the GM can move it on."""
        await self.table.play("as gm")
        start = now = await fight(self.table)
        for _ in range(2 * len(start.slots) + 10):
            if now.round > start.round or not now.combatants:
                return
            if now.question:
                await self.table.play("/init show")
                await self.watch(self.table.play(f"press {now.question.choices[0][1]}"))
            else:
                await self.watch(self.table.play("/init next all:true"))
            was, now = now, await fight(self.table)
            assert now != was, "the GM could not move the fight on"
        raise AssertionError("the Round never ended")

    async def end_and_undo_it_all(self):
        assert "The fight is over" in await self.watch(self.table.play("as gm\n/init end"))
        while self.history:
            await self.undo()
